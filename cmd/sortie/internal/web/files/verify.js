// The sealing page's button that verifies saved mail.

const largestSavedMB = 256; // as in "sortie verify"

/** @returns {Promise<SavedFile[]>} */
async function chosenFiles() {
  const files = [];
  for (const file of fieldByID('files').files ?? []) {
    if (file.size > largestSavedMB << 20) {
      throw new Error(`${file.name} is larger than ${largestSavedMB} MB. Check that it is the right file.`);
    }
    files.push({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
  }
  if (typed('pasted')) files.push({ name: 'the pasted text', bytes: utf8.encode(fieldByID('pasted').value) });
  if (files.length === 0) throw new Error('Choose a saved mail, or paste its proof.txt.');
  return files;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {string[]} sentences
 */
function drawSentences(id, title, sentences) {
  const items = sentences.map(sentence => html('li', {}, `${sentence}.`));
  return items.length > 0 && [html('h3', {}, title), html('ul', { id }, items)];
}

/** @type {(style: string, word: string, ...sentences: string[]) => Content} */
const drawOutcome = (style, word, ...sentences) =>
  html('p', { class: style }, html('b', { id: 'outcome' }, word), html('br', {}), sentences.join(' '));

/** @param {MailVerdict} verdict */
function outcomeOf({ outcome, unchecked }) {
  switch (outcome) {
    case 'passed':
      return drawOutcome('good', 'PASSED', unchecked.length > 0 ? 'See below for what was not checked.' : '');
    case 'failed':
      return drawOutcome('bad', 'FAILED', 'Try the mail just as it arrived. If that fails, show it to the referee.');
    case 'unverified':
      return drawOutcome(
        'warning',
        'NOT VERIFIED',
        'No fault was found, but this browser cannot check signatures here, so anybody could have written these files.',
        'Save this page, and open it in an up-to-date browser, not in a mail app. Or run "sortie verify" on a computer.',
      );
  }
}

async function verifyMail() {
  show('verified', html('div', { class: 'small' }, 'Checking...')); // so that the last verdict does not stand meanwhile
  const verdict = await verifyFiles(await chosenFiles());
  return [
    outcomeOf(verdict),
    drawSentences('findings', 'Faults', verdict.findings),
    drawSentences('unchecked', 'Not checked', verdict.unchecked),
    // Each of these rests on a signature.
    (await canCheckSignatures()) && drawSentences('checked', 'Checked', verdict.checked),
  ];
}

onClick('verify', 'verified', verifyMail);
