// Finds the mails in a file that a player saved.

const mboxEnvelope = /^From [^\t\n\f\r ]+ [^\n]*\n/;
const mboxBreak = /\n\r?\nFrom [^\t\n\f\r ]+ [^\n]*[0-9]:[0-9][0-9][^\n]*\n/;

/**
 * Returns a file less any byte order mark and any "From " line of an mbox.
 * @param {Bytes} raw
 */
function cutEnvelope(raw) {
  const hasMark = toByteString(raw.subarray(0, 3)) === '\xef\xbb\xbf';
  const bytes = hasMark ? raw.subarray(3) : raw;
  const [envelope] = toByteString(bytes.subarray(0, 1000)).match(mboxEnvelope) ?? [''];
  return { isMbox: envelope !== '', rest: bytes.subarray(envelope.length) };
}

/**
 * Returns a file in UTF-8, if it was in UTF-16.
 * @param {Bytes} raw
 */
const withoutUTF16 = raw => (raw.subarray(0, 4).includes(0) ? utf8.encode(decodeFile(raw)) : raw);

/**
 * Returns the file itself or, of an mbox, each mail; and after each, those that it forwards as attachments.
 * @param {Bytes} file
 */
async function unpackMail(file) {
  const raw = withoutUTF16(file);
  const { isMbox, rest } = cutEnvelope(raw);
  /** @type {Bytes[]} */
  const mails = [];
  for (const mail of isMbox ? splitMbox(rest) : [raw]) await addWithForwarded(mails, mail, 0);
  return mails;
}

/**
 * Gives every line the same end.
 * @param {Bytes} raw
 */
const withLineFeeds = raw =>
  fromByteString(toByteString(raw).replace(/\r+([^\r\n]?)/g, (all, next) => (next ? all : '')));

/** @param {Bytes} mbox */
function splitMbox(mbox) {
  const mails = toByteString(mbox).split(mboxBreak);
  return mails.map(mail => fromByteString(`${mail}\n`.replace(/(^|\n)>(>*From )/g, '$1$2')));
}

/**
 * @param {Bytes[]} mails
 * @param {Bytes} mail
 * @param {number} forwards how many mails it is inside
 */
async function addWithForwarded(mails, mail, forwards) {
  const raw = withLineFeeds(mail);
  mails.push(raw);
  if (forwards >= mailLimits.depth) return;
  await untilDamage(async () => {
    const tree = await parseMime(cutEnvelope(raw).rest);
    for (const inner of attachedMails(tree, tree.root, 0)) await addWithForwarded(mails, inner, forwards + 1);
  });
}

/**
 * @param {MimeTree} tree
 * @param {MimeNode} node
 * @param {number} depth
 * @returns {Generator<Bytes>}
 */
function* attachedMails(tree, node, depth) {
  if (depth > mailLimits.depth) throw new Damage('its parts are too deep');
  if (node.contentType.multipart) {
    for (const part of tree.partsOf(node)) yield* attachedMails(tree, part, depth + 1);
    return;
  }
  const isMail = ['message/rfc822', 'message/global'].includes(node.contentType.parsed.value);
  const bytes = (isMail || /\.eml$/i.test(fileNameOf(node))) && tree.bytesOf(node);
  if (bytes) yield bytes;
}
