// Parses a mail into its parts. The library makes the best of any damage, so this notes where there was some.

// The limits on one mail, as in the program sortie.
const mailLimits = { size: 36 << 20, header: 256 << 10, text: 2 << 20, parts: 200, depth: 12 };

// A Damage is why a mail cannot be read any further.
class Damage extends Error {}

class MimeTree extends libraries.PostalMime {
  /** @type {Set<MimeNode>} the multiparts whose last boundary was found */
  closed = new Set();
  /** @type {Set<MimeNode>} the parts whose boundary or header is damaged */
  malformed = new Set();
  /** @type {Map<MimeNode, string[]>} the lines of each part, before they are decoded */
  encoded = new Map();

  /**
   * @param {Bytes} line
   * @param {Bytes} lineBreak
   * @param {boolean} isFinal
   */
  async processLine(line, lineBreak, isFinal) {
    const node = this.currentNode;
    const boundary = this.boundaries.match(line);
    const text = toByteString(line);

    if (node.state === 'header' && (boundary || !fitsHeader(text, node))) this.malformed.add(node);
    if (boundary?.isTerminator) this.closed.add(boundary.node);
    if (node.state === 'header' && text === '') node.headerLines = unfold(node.headerLines).map(withPlainEncoding);
    if (boundary || node.state === 'header') return super.processLine(line, lineBreak, isFinal);

    const garbled = garbledBoundary(text, node);
    if (garbled) {
      await super.processLine(fromByteString(garbled), lineBreak, isFinal); // the part before it is whole
      this.malformed.add(this.currentNode);
      return;
    }
    const lines = this.encoded.get(node) ?? [];
    lines.push(text);
    this.encoded.set(node, lines);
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
    if (isCutOff || node.childNodes.length === 0) throw new Damage('a boundary is missing');
  }

  /**
   * Returns a part's bytes, unless they are wrongly encoded.
   * @param {MimeNode} node
   */
  bytesOf(node) {
    const encoded = (this.encoded.get(node) ?? []).join('\n');
    if (!isWellEncoded(encoded, node.contentTransferEncoding.encoding)) return undefined;
    return new Uint8Array(node.content ?? new ArrayBuffer(0));
  }
}

/**
 * Returns whether a line starts a field of a part's header, goes on with one, or ends the header.
 * @param {string} line
 * @param {MimeNode} node
 */
function fitsHeader(line, node) {
  return /^[ \t]/.test(line) ? node.headerLines.length > 0 : /^($|[!-9;-~]*[ \t]*:)/.test(line);
}

/**
 * Returns a header with one line for each field.
 * @param {string[]} lines
 */
const unfold = lines =>
  lines
    .join('\n')
    .replace(/\n[ \t]+/g, ' ')
    .split('\n')
    .filter(Boolean);

/**
 * Returns a header's line, with any transfer encoding spelt as the standard has it.
 * @param {string} line
 */
function withPlainEncoding(line) {
  const [, label] = line.match(/^content-transfer-encoding[ \t]*:[ \t]*([^ \t].*)/is) ?? [];
  if (!label) return line;
  const name = trimEnds(label.toLowerCase(), character => '"; \t'.includes(character)).replace(/[-_ ]/g, '');
  const encodings = new Map([
    ['base64', 'base64'],
    ['quotedprintable', 'quoted-printable'],
    ['uuencode', 'uuencode'],
    ['xuuencode', 'uuencode'],
    ['xuue', 'uuencode'],
  ]);
  return `Content-Transfer-Encoding: ${encodings.get(name) ?? 'binary'}`;
}

/**
 * Returns the boundary that a line in a part only starts like, if any.
 * @param {string} line
 * @param {MimeNode} node
 */
function garbledBoundary(line, node) {
  const isBetweenParts = node.childNodes.length > 0 && node.state !== 'finished';
  for (let outer = isBetweenParts ? node : node.parentNode; outer; outer = outer.parentNode) {
    const boundary = `--${outer.contentType.parsed.params.boundary}`;
    if (line.startsWith(boundary) && /^[ \t\r-]/.test(line.slice(boundary.length))) return boundary;
  }
  return undefined;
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
  if (encoding === 'quoted-printable') return !/[^\t\r\n -~\x80-\xff]|=\r|==[ \t]*$/m.test(text);
  return encoding !== 'uuencode';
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
