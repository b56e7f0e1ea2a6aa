// Draws a map of boxes.

const boxRowHeight = 14;

/** @param {Box} box */
function boxGround({ at: [x, y], size: [width, height], side, sea }) {
  const ground = svg('rect', { x, y, width, height, fill: sea ? '#d7e8f5' : '#f6f3e8', stroke: '#9a9684' });
  if (!side) return [ground];
  return [ground, svg('rect', { x, y, width, height, fill: inks[side], opacity: 0.15 })];
}

/**
 * Draws a box's label, and as many of its tokens as fit.
 * @param {Box} box
 */
function boxContents({ at: [x, y], size: [width, height], label: name, side = 0, tokens = [] }) {
  const room = Math.floor(height / boxRowHeight) - 1;
  let shown = tokens;
  if (tokens.length > room) {
    shown = [...tokens.slice(0, room - 1), { text: `+${tokens.length - room + 1}`, faint: true }];
  }
  const middle = x + width / 2;
  const letterSize = Math.min(10, (1.7 * width) / (name?.length ?? 1));
  return [
    label([middle, y + 7], letterSize, inks[side], name),
    shown.map((t, i) => counter([middle, y + 21 + boxRowHeight * i], width - 4, t.side ?? 0, t.text, t.faint)),
  ];
}

/** @param {Diagram} diagram */
function drawDiagram({ width, height, sides, boxes, paths = [], key = [] }) {
  /** @param {string} kind */
  const pathsOf = kind => paths.filter(p => p.kind === kind && p.points.length > 1);
  const layers = [
    pathsOf('link').map(p => polyline(p.points, inks[p.side ?? 0], 1.5)),
    boxes.map(boxGround),
    pathsOf('boundary').map(p => polyline(p.points, inks[p.side ?? 0], 2.5, { 'stroke-dasharray': '5 5' })),
    pathsOf('route').map(p => arrow(p.points, inks[p.side ?? 0], 2)),
    boxes.map(boxContents),
    sideKey(sides, height + 2),
  ];
  const keyHeight = 4 + 16 * Math.ceil(sides.length / 4);
  const caption = key.map(line => html('div', {}, line));
  return figure(width, height + keyHeight, layers, caption);
}
