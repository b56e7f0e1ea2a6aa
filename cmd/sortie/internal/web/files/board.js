// Draws a board of hexes.

/** @typedef {string | number} Hex two digits of column and two of row */

/** @type {Record<string, {name: string, fill: string, symbol: string}>} */
const terrains = {
  p: { name: 'plain', fill: '#f4f1d8', symbol: '' },
  d: { name: 'desert', fill: '#f3dc9c', symbol: '∴' },
  r: { name: 'rough', fill: '#dcc9a3', symbol: '∩' },
  m: { name: 'mountain', fill: '#bda582', symbol: '▲' },
  f: { name: 'forest', fill: '#b4d69c', symbol: '♣' },
  j: { name: 'jungle', fill: '#8cc48c', symbol: '♠' },
  w: { name: 'swamp', fill: '#b8d4c4', symbol: '≡' },
  g: { name: 'glacier', fill: '#f0f8ff', symbol: '△' },
  l: { name: 'lake', fill: '#a8d0f0', symbol: '~' },
  s: { name: 'sea', fill: '#bcdcf5', symbol: '≈' },
};

const hexRadius = 30;
const hexHeight = Math.sqrt(3) * hexRadius;

/**
 * @param {Hex} hex
 * @returns {Point}
 */
function centre(hex) {
  const column = Math.floor(Number(hex) / 100);
  const row = Number(hex) % 100;
  return [(1.5 * column - 0.5) * hexRadius, (row - (column % 2) / 2) * hexHeight];
}

/** @type {(hex: Hex, dx: number, dy: number) => Point} */
const offCentre = (hex, dx, dy) => [centre(hex)[0] + dx, centre(hex)[1] + dy];

/** @param {Hex} hex */
function corners(hex) {
  const angles = [0, 1, 2, 3, 4, 5].map(i => (i * Math.PI) / 3);
  return angles.map(angle => offCentre(hex, hexRadius * Math.cos(angle), hexRadius * Math.sin(angle)));
}

/**
 * Returns the ends of the side that two hexes share.
 * @param {Hex} one
 * @param {Hex} other
 */
function hexside(one, other) {
  return corners(one).filter(([x, y]) => corners(other).some(([u, v]) => Math.hypot(x - u, y - v) < 1));
}

/** @param {Map<number, string>} letters of terrain, by hex */
function drawGround(letters) {
  return [...letters].map(([hex, letter]) => {
    const { fill, symbol } = terrains[letter.toLowerCase()];
    return [
      svg('polygon', { points: corners(hex).join(' '), fill, stroke: '#a8a48e' }),
      symbol && label(centre(hex), 18, '#0005', symbol),
      label(offCentre(hex, 0, -20), 8, inks[0], String(hex).padStart(4, '0')),
    ];
  });
}

/**
 * Draws the border, which runs between land that is written in capitals and land that is not.
 * @param {Map<number, string>} letters
 */
function drawBorder(letters) {
  /** @param {number} hex */
  const country = hex => {
    const letter = letters.get(hex) ?? 's';
    if ('sl'.includes(letter.toLowerCase())) return 0;
    return letter === letter.toUpperCase() ? 1 : -1;
  };
  // These steps reach every neighbour below or to the right. One of them is no neighbour, and shares no side.
  const steps = [1, 99, 100, 101];
  return [...letters.keys()].flatMap(hex =>
    steps
      .filter(step => country(hex) * country(hex + step) < 0)
      .map(step => polyline(hexside(hex, hex + step), '#1a1a1a', 2, { 'stroke-dasharray': '4 4' })),
  );
}

/** @param {Board} board */
function drawMarks({ marks = [] }) {
  return marks.map(({ at, kind, side = 0 }) => {
    if (kind !== 'zone') return label(offCentre(at, 19, -8), 14, '#000', kind === 'destroyed' ? '✕' : '☢');
    const [cx, cy] = centre(at);
    const dotted = { fill: 'none', stroke: inks[1 + side], 'stroke-width': 2, 'stroke-dasharray': '2 5' };
    return svg('circle', { cx, cy, r: 2.4 * hexRadius, ...dotted });
  });
}

/** @param {Board} board */
function drawArrows({ arrows = [] }) {
  return arrows.map(({ side, kind, path }) => {
    const ink = inks[1 + side];
    if (path.length < 2) return label(offCentre(path[0], -18, -10), 18, ink, '✸');
    const width = kind === 'attack' ? 5 : 2.5;
    const dashes = kind === 'retreat' ? '4 5' : 'none';
    return arrow(path.map(centre), ink, width, { opacity: 0.7, 'stroke-dasharray': dashes });
  });
}

/** @param {Board} board */
function drawCounters({ counters = [] }) {
  return counters.map(c => {
    const stack = counters.filter(other => other.at === c.at);
    const belowCentre = 12 * (stack.indexOf(c) - (stack.length - 1) / 2);
    const text = c.name ? `${c.name} ${c.value ?? ''}` : '?';
    return counter(offCentre(c.at, 0, belowCentre), 50, 1 + c.side, text, c.disrupted);
  });
}

/** @param {Board} board */
function drawPlaces({ places = [] }) {
  const outline = { stroke: '#fff', 'stroke-width': 2.5, 'paint-order': 'stroke' };
  return places.map(({ at, kind, name }) => {
    const symbol = { city: '■', town: '●' }[kind] ?? '◆';
    return label(offCentre(at, 0, 20), 9, '#000', `${symbol} ${name}`, outline);
  });
}

/** @param {Board} board */
function boardCaption({ rows }) {
  const used = rows.join('').toLowerCase();
  const symbols = Object.entries(terrains)
    .filter(([letter, { symbol }]) => symbol && used.includes(letter))
    .map(([, { name, symbol }]) => `${symbol} ${name}, `);
  return (
    `${symbols.join('')}■ city, ● town, ◆ facility, ✸ air attack, ✕ destroyed, ☢ contaminated. ` +
    'A dotted ring is an interdiction zone, a hollow counter is disrupted, and ? is a hidden unit.'
  );
}

/** @param {Board} board */
function drawBoard(board) {
  const { rows, roads = [], rivers = [] } = board;
  /** @type {Map<number, string>} */
  const letters = new Map();
  rows.forEach((row, r) => [...row].forEach((letter, c) => letters.set(100 * (c + 1) + r + 1, letter)));
  const width = (1.5 * rows[0].length + 0.5) * hexRadius;
  const height = (rows.length + 0.5) * hexHeight;
  const layers = [
    drawGround(letters),
    roads.map(road => polyline(road.map(centre), '#8a7a62', 2)),
    rivers.map(banks => polyline(hexside(...banks), '#2f7fc4', 4)),
    drawBorder(letters),
    drawMarks(board),
    drawArrows(board),
    drawCounters(board),
    drawPlaces(board),
    sideKey(board.sides, height + 2),
  ];
  return figure(width, height + 20, layers, boardCaption(board));
}
