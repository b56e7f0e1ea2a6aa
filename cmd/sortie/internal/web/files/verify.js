// The sealing page's button that verifies saved mail.

async function verifyMail() {
  const chosen = [...(fieldByID('files').files ?? [])];
  const files = await Promise.all(chosen.map(async file => ({ name: file.name, text: await file.text() })));
  if (typed('pasted')) files.push({ name: 'The pasted text', text: fieldByID('pasted').value });
  if (files.length === 0) throw new Error('Choose a saved mail, or paste its proof.txt.');

  const verifier = new Verifier();
  const shown = [];
  let where = '';
  try {
    for (const { name, text } of files) {
      where = ` in ${name}`;
      const attachments = attachmentsIn(text);
      if (attachments.length === 0) {
        throw new Error('it holds no proof; use the whole mail, or its attachment proof.txt');
      }
      for (const attachment of attachments) shown.push(...(await verifier.check(attachment)));
    }
    where = '';
    shown.push(...verifier.unchecked());
  } catch (error) {
    throw new Error(`FAILED${where}: ${messageOf(error)}`);
  }
  const items = shown.map(text => html('li', {}, text));
  return [html('p', { class: 'good' }, 'The dice and commitments hold.'), html('ul', {}, items)];
}

onClick('verify', 'verified', verifyMail);
