// The shapes that boards and diagrams are drawn with.

// The colours of the sides, after that of nobody.
const inks = ['#555345', '#a32410', '#0b4a9e', '#1d6b2f', '#7a3b9c', '#8a5a00', '#00707a', '#b0246e', '#30303c'];

/** @type {(at: Point, size: number, fill: string, text?: string, more?: Attributes) => Element} */
const label = ([x, y], size, fill, text, more = {}) => svg('text', { x, y, 'font-size': size, fill, ...more }, text);

/** @type {(points: Point[], stroke: string, width: number, more?: Attributes) => Element} */
const polyline = (points, stroke, width, more = {}) =>
  svg('polyline', {
    points: points.join(' '),
    stroke,
    'stroke-width': width,
    'stroke-linecap': 'round',
    fill: 'none',
    ...more,
  });

/**
 * @param {Point[]} points at least two
 * @param {string} ink
 * @param {number} width
 * @param {Attributes} [more]
 */
function arrow(points, ink, width, more) {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${degrees}) scale(${width})`;
  return [polyline(points, ink, width, more), svg('polygon', { points: '0,0 -4,2 -4,-2', fill: ink, transform })];
}

/**
 * Draws a counter. The sides differ in shape as well as in colour.
 * @param {Point} centre
 * @param {number} room the most width that it may take
 * @param {number} side an index into inks
 * @param {string} text
 * @param {boolean} [hollow]
 */
function counter([x, y], room, side, text, hollow) {
  const width = Math.min(room, 6.2 * text.length + 10);
  const plate = svg('rect', {
    x: x - width / 2,
    y: y - 6,
    width,
    height: 12,
    rx: side % 2 ? 0 : 6,
    fill: hollow ? '#fff' : inks[side],
    stroke: inks[side],
  });
  /** @type {Attributes} */
  const squeeze = width === room ? { textLength: room - 6, lengthAdjust: 'spacingAndGlyphs' } : {};
  return [plate, label([x, y], 10, hollow ? inks[side] : '#fff', text, squeeze)];
}

/**
 * Names the sides, four to a row.
 * @param {string[]} sides
 * @param {number} top
 */
function sideKey(sides, top) {
  const names = sides.map((name, i) => counter([45 + 90 * (i % 4), 9 + 16 * Math.floor(i / 4)], 86, i + 1, name));
  return svg('g', { transform: `translate(0 ${top})` }, names);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {Content} drawing
 * @param {Content} caption
 */
function figure(width, height, drawing, caption) {
  const attributes = {
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'aria-label': 'The map. The tables list what is on it.',
  };
  return html('figure', {}, svg('svg', attributes, drawing), html('figcaption', { class: 'small' }, caption));
}
