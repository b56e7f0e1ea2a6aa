// Reads the texts of one saved mail.

/**
 * Reads a saved mail, or takes any other file for one text.
 * @param {Bytes} file
 * @returns {Promise<Letter>}
 */
async function readLetter(file) {
  const raw = withoutUTF16(file);
  const { rest } = cutEnvelope(raw);
  const [header] = toByteString(rest.subarray(0, mailLimits.header)).split(/\r?\n\r?\n/, 1);
  const knownField = /(^|\n)(from: [^\n]*@|content-type:|mime-version:|message-id:)/i;
  /** @type {Letter} */
  const letter = { subject: '', bodies: [], texts: [], isDamaged: false };

  if (!/^[!-9;-~]+ *:/.test(header) || !knownField.test(header)) {
    if (raw.length > mailLimits.text) return { ...letter, isDamaged: true };
    return { ...letter, texts: [withoutControls(decodeFile(raw))] };
  }
  letter.isDamaged = await untilDamage(async () => {
    if (raw.length > mailLimits.size || header.length >= mailLimits.header) throw new Damage('it is too large');
    const tree = await parseMime(rest);
    const subject = tree.root.headers.find(field => field.key === 'subject');
    letter.subject = withoutControls(libraries.decodeWords(subject?.value ?? ''));
    const others = new LetterWalker(tree, letter).read(tree.root, 0);
    letter.texts.push(...others);
  });
  return letter;
}

// What mail clients put in the text where a picture stood.
const pictureMark = /\[(image|cid):[^\]\n]{0,200}\]|<[^<>\n]{1,100}\.(png|jpe?g|gif|heic)>|\ufffc/giu;

// A LetterWalker puts a mail's bodies and Sortie's own attachments in a letter.
class LetterWalker {
  parts = 0;
  textBytes = 0;
  /** @type {string[]} the other texts that were attached */
  files = [];

  /**
   * @param {MimeTree} tree
   * @param {Letter} letter
   */
  constructor(tree, letter) {
    this.tree = tree;
    this.letter = letter;
  }

  /**
   * Returns the texts of a part that are not Sortie's attachments. Somebody may have pasted a proof in one.
   * @param {MimeNode} node
   * @param {number} depth
   * @returns {string[]}
   */
  read(node, depth) {
    if (node.contentType.multipart) return this.readMultipart(node, depth);
    if (/^multipart\//i.test(node.contentType.value)) throw new Damage('a multipart has no boundary');
    const { value: kind, params } = node.contentType.parsed;
    const isAttached = node.contentDisposition.parsed.value === 'attachment';
    const name = fileNameOf(node);
    const isText =
      /\.txt$/i.test(name) || kind === '' || kind === 'text/plain' || (kind === 'text/html' && !isAttached);
    if (!isText) return [];

    let text = this.decode(node);
    if (/^proof[- _(0-9)]*\.txt$/.test(name) || (name && text.startsWith('sortie/1 '))) {
      this.letter.texts.push(text);
      return [];
    }
    if (kind === 'text/html') text = textOfHTML(text);
    else if (params.format?.toLowerCase() === 'flowed') text = unflow(text, params.delsp?.toLowerCase() === 'yes');

    const cleaned = withoutControls(text.replace(pictureMark, ''));
    if (isAttached || name) this.files.push(cleaned);
    if (!isAttached) this.letter.bodies.push(text); // a client may show it in line, even if it has a name
    return [cleaned];
  }

  /** @param {MimeNode} node */
  decode(node) {
    const bytes = this.tree.bytesOf(node);
    if (!bytes) throw new Damage('a part is wrongly encoded');
    this.textBytes += bytes.length;
    if (this.textBytes > mailLimits.text) throw new Damage('it holds too much text');
    return decodeCharset(bytes, node.contentType.parsed.params.charset ?? '');
  }

  /**
   * Of alternatives it returns the first that has text, and the files inside the others.
   * @param {MimeNode} node
   * @param {number} depth
   */
  readMultipart(node, depth) {
    /** @type {string[]} */
    let texts = [];
    for (const part of this.tree.partsOf(node)) {
      this.parts++;
      if (this.parts >= mailLimits.parts || depth >= mailLimits.depth) throw new Damage('it has too many parts');
      const filesBefore = this.files.length;
      const more = this.read(part, depth + 1);
      if (node.contentType.multipart !== 'alternative') texts.push(...more);
      else if (!trimSpace(texts.join('')) || gluesLines(texts[0], more[0] ?? '')) texts = more;
      else texts.push(...this.files.slice(filesBefore));
    }
    return texts;
  }
}

/**
 * Returns whether a text part is the HTML's lines run together, as some tablets send it.
 * @param {string} text
 * @param {string} ofHTML
 */
function gluesLines(text, ofHTML) {
  const [glued = ''] = text.match(/[^\r\n]+/) ?? [];
  const [first, second] = ofHTML.match(/[^\r\n]+/g) ?? [];
  return second !== undefined && glued.startsWith(first + second);
}

/**
 * Undoes format=flowed (RFC 3676, section 4).
 * @param {string} text
 * @param {boolean} deletesSpace
 */
function unflow(text, deletesSpace) {
  let joined = '';
  let flowing = -1; // the quote depth of a paragraph that goes on
  for (const line of text.split(/\r?\n/)) {
    const [, quotes, rest] = line.match(/^(>*) ?(.*)$/s) ?? ['', '', ''];
    const isSignature = rest === '-- ';
    if (flowing >= 0 && (quotes.length !== flowing || isSignature)) {
      joined += '\n';
      flowing = -1;
    }
    if (flowing < 0 && quotes) joined += '> ';
    flowing = rest.endsWith(' ') && !isSignature ? quotes.length : -1;
    if (flowing < 0) joined += `${rest}\n`;
    else joined += deletesSpace ? rest.slice(0, -1) : rest;
  }
  return joined;
}
