// Parses a mail into its parts. The library makes the best of any damage, so this notes where there was some.

// The limits on one mail, as in the program sortie.
const mailLimits = { size: 36 << 20, header: 256 << 10, text: 2 << 20, parts: 200, depth: 12 };

// A Damage is why a mail cannot be read any further.
class Damage extends Error {}

class MimeTree extends libraries.PostalMime {
  /** @type {Set<MimeNode>} the multiparts whose last boundary was found */
  closed = new Set();
  /** @type {Set<MimeNode>} the parts that have a line in their header which is no field */
  malformed = new Set();
  /** @type {Map<MimeNode, Bytes[]>} the lines of each part, before they are decoded */
  encoded = new Map();

  /**
   * @param {Bytes} line
   * @param {Bytes} lineBreak
   * @param {boolean} isFinal
   */
  processLine(line, lineBreak, isFinal) {
    const node = this.currentNode;
    const boundary = this.boundaries.match(line);
    if (boundary?.isTerminator) {
      this.closed.add(boundary.node);
    } else if (!boundary && node.state === 'header') {
      if (!/^($|[ \t]|[!-9;-~]*[ \t]*:)/.test(toByteString(line))) this.malformed.add(node);
    } else if (!boundary) {
      const lines = this.encoded.get(node) ?? [];
      lines.push(line);
      this.encoded.set(node, lines);
    }
    return super.processLine(line, lineBreak, isFinal);
  }

  /**
   * Yields a multipart's parts in order, and throws on reaching any damage.
   * @param {MimeNode} node
   */
  *partsOf(node) {
    const isCutOff = !this.closed.has(node);
    for (const part of node.childNodes) {
      if (this.malformed.has(part)) throw new Damage('a header is damaged');
      const isLast = part === node.childNodes.at(-1);
      if (isCutOff && isLast && !part.contentType.multipart) break;
      yield part;
    }
    if (isCutOff) throw new Damage('it is cut off');
  }

  /**
   * Returns a part's bytes, unless they are wrongly encoded.
   * @param {MimeNode} node
   */
  bytesOf(node) {
    const encoded = (this.encoded.get(node) ?? []).map(toByteString).join('\n');
    if (!isWellEncoded(encoded, node.contentTransferEncoding.encoding)) return undefined;
    return new Uint8Array(node.content ?? new ArrayBuffer(0));
  }
}

/**
 * @param {string} text
 * @param {string} encoding
 */
function isWellEncoded(text, encoding) {
  if (encoding === 'base64') {
    const digits = text.replace(/[ \t\r\n]/g, '');
    return digits.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(digits);
  }
  if (encoding === 'quoted-printable') return !/[^\t\r\n -~\x80-\xff]/.test(text);
  return !['uuencode', 'x-uuencode', 'x-uue'].includes(encoding);
}

/** @param {Bytes} raw */
async function parseMime(raw) {
  const tree = new MimeTree({ forceRfc822Attachments: true });
  try {
    await tree.parse(raw);
  } catch (cause) {
    throw new Damage('it is beyond the limits of the parser', { cause });
  }
  if (tree.malformed.has(tree.root)) throw new Damage('its header is damaged');
  return tree;
}

/**
 * Has an action go as far as the mail's damage lets it, and returns whether it met any.
 * @param {() => Promise<void>} action
 */
async function untilDamage(action) {
  try {
    await action();
    return false;
  } catch (error) {
    if (error instanceof Damage) return true;
    throw error;
  }
}

/** @param {MimeNode} node */
function fileNameOf({ contentDisposition, contentType }) {
  const name = contentDisposition.parsed.params.filename || contentType.parsed.params.name || '';
  return fieldsOf(libraries.decodeWords(name)).join(' ');
}
