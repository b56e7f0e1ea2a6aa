// The fields and buttons of the sealing page.

/** @param {string} id */
const typed = id => fieldByID(id).value.trim().toLowerCase();

/**
 * Has a button show what an action returns, or why it failed.
 * @param {string} button
 * @param {string} output
 * @param {() => Content | Promise<Content>} action
 */
function onClick(button, output, action) {
  byID(button).onclick = async () => {
    try {
      show(output, await action());
    } catch (error) {
      show(output, html('p', { class: 'bad' }, messageOf(error)));
    }
  };
}
