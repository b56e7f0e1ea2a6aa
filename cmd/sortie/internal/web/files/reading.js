// Cuts a player's text into orders, by "What is read" in docs/protocol.md.

const ticketShape = '[a-z0-9]{4}-[a-z0-9]{4}-[a-z0-9]{4}';
const ordersLine = new RegExp(`^orders( ${ticketShape})?$`);
// The host reads nothing between these, which mark a copy of Sortie's own mail.
const startMarker = new RegExp(`=== +SORTIE +(${ticketShape}):`);
const endMarker = new RegExp(`=== +END +SORTIE +(${ticketShape})`);

// A mail client may have wrapped a line this long.
const wrapWidth = 60;

/**
 * Does to characters what the host does: it drops a terminal's colours, and replaces what no mail can carry.
 * @param {string} text
 */
const asReceived = text =>
  fold(text.replace(/\x1b\[[0-9;]*[mK]/g, '').replace(/(?![\t-\r\x85])\p{Cc}|\p{Cs}/gu, '\ufffd'));

/**
 * Returns the lines of a text, with those that are never read left empty.
 * @param {string} text
 */
function ownLines(text) {
  let copyOf = ''; // the ticket of the copy of Sortie's mail that is being skipped
  let inSignature = false;
  return asReceived(text)
    .split('\n')
    .map(line => {
      if (copyOf) {
        if (line.match(endMarker)?.[1] === copyOf) copyOf = '';
        return '';
      }
      if (/^[\s\x85]*(>|$)/.test(line)) return '';
      copyOf = line.match(startMarker)?.[1] ?? '';
      inSignature ||= line === '-- ';
      return copyOf || inSignature ? '' : line;
    });
}

/**
 * Cuts lines at line ends, semicolons and comments. Quotes hide those, but end at an empty line.
 * @param {string[]} lines
 */
function splitPieces(lines) {
  /** @type {Piece[]} */
  const pieces = [];
  let line = 1;
  let opensLine = true;
  const upToSeparator = /((?:"(?:[^"\n]|\n(?!\n))*"|[^;#\n])*)(;|#.*\n?|\n|$)/g;
  for (const [, raw, separator] of lines.join('\n').matchAll(upToSeparator)) {
    const lastLine = line + raw.split('\n').length - 1;
    pieces.push({
      line,
      lastLine,
      raw: raw.trim(),
      text: normalOrder(raw),
      opensLine,
      closesLine: separator === '\n' || separator === '',
      width: 0,
      unclosed: raw.split('"').length % 2 === 0,
    });
    opensLine = separator.endsWith('\n');
    line = opensLine ? lastLine + 1 : lastLine;
  }
  const widths = lines.map(text => [...text].length);
  return pieces.filter(piece => piece.text).map(piece => ({ ...piece, width: widths[piece.lastLine - 1] }));
}

/**
 * Returns the protocol's normal form of a text that holds nothing but orders.
 * @param {string} text
 */
function normalForm(text) {
  const pieces = splitPieces(fold(text).split('\n'));
  if (pieces.some(piece => piece.unclosed)) throw new Error('A double quote is never closed.');
  return pieces.map(piece => piece.text);
}

/**
 * Reports whether a piece is the rest of the order above it.
 * @param {Grammar} grammar
 * @param {Piece} above
 * @param {Piece} piece
 */
function continues(grammar, above, piece) {
  const directlyBelow = above.closesLine && piece.opensLine && piece.line === above.lastLine + 1;
  if (!directlyBelow || above.unclosed || piece.text === 'end' || grammar.isOrder(piece.text)) return false;
  const { forms, incomplete } = grammar.match(above.text);
  if (forms.length === 0) return false;
  if (incomplete && grammar.isOrder(above.text)) return true;
  return (incomplete || above.width >= wrapWidth) && grammar.match(`${above.text} ${piece.text}`).fits;
}

/**
 * Joins orders that are broken over lines.
 * @param {Grammar} grammar
 * @param {Piece[]} pieces
 */
function unwrap(grammar, pieces) {
  /** @type {Piece[]} */
  const joined = [];
  for (const piece of pieces) {
    const above = joined.at(-1);
    if (above && continues(grammar, above, piece)) {
      const raw = `${above.raw} ${piece.raw}`;
      joined[joined.length - 1] = { ...piece, line: above.line, raw, text: `${above.text} ${piece.text}` };
    } else {
      joined.push(piece);
    }
  }
  return joined;
}

/**
 * Returns the pieces that stand for orders, and any that are outside the lines ORDERS and END.
 * @param {Grammar} grammar
 * @param {string[]} lines
 */
function readPieces(grammar, lines) {
  /** @type {Piece[]} */
  const inside = [];
  /** @type {Piece[]} */
  const outside = [];
  /** @type {Piece[] | undefined} */
  let block;
  let hasBlock = false;
  for (const piece of unwrap(grammar, splitPieces(lines))) {
    if (ordersLine.test(piece.text)) {
      block ??= [];
    } else if (block && piece.text === 'end') {
      inside.push(...block);
      block = undefined;
      hasBlock = true;
    } else {
      (block ?? outside).push(piece);
    }
  }
  outside.push(...(block ?? []));
  return hasBlock ? { inside, outside } : { inside: outside, outside: [] };
}
