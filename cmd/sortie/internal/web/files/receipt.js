// Opens receipt.txt and notice.txt, which are laid out alike.

/** @param {string} text */
const isReceipt = text => trimSpace(text).startsWith('sortie/1 receipt');

/** @param {string} text */
const isNotice = text => trimSpace(text).startsWith('sortie/1 notice');

/**
 * Returns the quoted lines of a signed file, and the last value of each keyword.
 * @param {string[]} lines
 */
function readSignedFile(lines) {
  const pairs = lines.map(cutKeyword);
  /** @param {string} wanted */
  const valuesOf = wanted => pairs.filter(([keyword]) => keyword === wanted).map(([, rest]) => rest);
  return {
    quotedLines: valuesOf('>'),
    /** @param {string} keyword */
    valueOf: keyword => valuesOf(keyword).at(-1) ?? '',
  };
}

const receiptShape = new RegExp(
  '^sortie/1 receipt\ngame (\\S+)\nseat (\\S+)\nstep (0|-?[1-9][0-9]*)\noutcome (\\S+)\n' +
    'entry (0|-?[1-9][0-9]*)\narrived (\\S+)\ndue (\\S+)\norders (\\S+)\n',
);

/**
 * Reads a receipt, and checks that its key has signed all of it.
 * @param {string} file
 * @returns {Promise<Receipt>}
 */
async function openReceipt(file) {
  const text = trimSpace(file.replaceAll('\r', ''));
  const [stated, game, seat, step, outcome, entry, arrived, due, ordersHash] = text.match(receiptShape) ?? [];
  if (!stated) throw new Error('the receipt is damaged');

  const { quotedLines: orders, valueOf } = readSignedFile(text.split('\n').map(trimSpace));
  const key = valueOf('key');
  const signed = await openSigned('the receipt', valueOf('signed'), key);
  if (signed !== stated || ordersHash !== H(orders.join('\n'))) {
    throw new Error('the receipt does not say what was signed');
  }
  const hash = H(valueOf('signed'));
  return { game, seat, step: Number(step), outcome, entry: Number(entry), arrived, due, orders, key, hash };
}

/**
 * Reads a notice, and checks that its key has signed all of it.
 * @param {string} file
 * @returns {Promise<Notice>}
 */
async function openNotice(file) {
  const whole = trimSpace(file.replaceAll('\r', ''));
  const lines = whole.split('\n').map(line => (/^[ \t]/.test(line) ? '' : trimBlanks(line)));
  const { quotedLines, valueOf } = readSignedFile(lines);
  const notice = {
    time: valueOf('time'),
    subject: valueOf('subject'),
    text: quotedLines.join('\n'),
    key: valueOf('key'),
  };
  const signed = await openSigned('the notice', valueOf('signed'), notice.key);
  const stated = `sortie/1 notice\ntime ${notice.time}\nsubject ${notice.subject}\ntext ${H(notice.text)}\n`;
  if (signed !== stated || !whole.startsWith(signed)) throw new Error('the notice does not say what was signed');
  return notice;
}
