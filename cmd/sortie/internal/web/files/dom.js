// Every text goes into the page as a text node, so none can become markup.

/** @param {string} id */
const byID = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id of an input, a text area or a select */
const fieldByID = id => /** @type {HTMLInputElement} */ (byID(id));

/**
 * @param {Content} content
 * @returns {(Node | string)[]} the content as one list, without its empty values
 */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (typeof content === 'number') return [String(content)];
  return content ? [content] : [];
}

/**
 * @param {Element} node
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...flatten(children));
  return node;
}

/** @type {(tag: string, attributes: Attributes, ...children: Content[]) => Element} */
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: Content[]) => Element} */
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * Replaces what an element holds.
 * @param {string} id
 * @param {Content[]} children
 */
function show(id, ...children) {
  byID(id).replaceChildren(...flatten(children));
}

/** @param {unknown} error */
const messageOf = error => (error instanceof Error ? error.message : String(error));
