// A board of hexagons, or of points on lines: a drawing, with a button laid over each place.
/** @import { Layout } from './protocol.js' */

import { paint } from './piece.js';

/** @typedef {[number, number]} Point */

const ROW_OF_HEXAGONS = Math.sqrt(3) / 2;
/** The way to each neighbour of a hexagon, clockwise from its top corner. */
const NEIGHBOURS = [[1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1]];
/** In widths of a place: how far a label is from the last place, and the margin that holds it. */
const LABEL = 0.85;
const MARGIN = 1.3;

/** @param {Layout} layout */
export const isLattice = ({ style }) => ['hexagons', 'points', 'graph'].includes(style);

/**
 * Gives the drawing, its size in widths of a place, and where each cell lies as fractions of that.
 * @param {Layout} layout
 */
export function drawLattice(layout) {
  const { style, columns, rows, cells, lines } = layout;
  const unit = style === 'graph' ? closest(layout) : 1;
  /** @type {(column: number, row: number) => Point} */
  const at = (column, row) => (style === 'hexagons'
    ? [MARGIN + column - 1 + (row - 1) / 2, MARGIN + (row - 1) * ROW_OF_HEXAGONS]
    : [MARGIN + (column - 1) / unit, MARGIN + (row - 1) / unit]);
  const [width, height] = at(columns.length, rows.length).map((far) => far + MARGIN);
  const drawing = shape('svg', { viewBox: `0 0 ${width} ${height}`, 'aria-hidden': 'true' });
  if (style === 'hexagons') drawing.append(...hexagons(layout, at));
  if (style === 'graph') for (const { column, row } of cells) drawing.append(dot(at(column, row)));
  for (const [column, row, toColumn, toRow] of lines) drawing.append(shape('polyline', { points: [at(column, row), at(toColumn, toRow)].join(' ') }));
  const letterRow = style === 'hexagons' ? -0.05 : rows.length + LABEL * unit;
  for (const column of new Set(cells.map((cell) => cell.column))) drawing.append(words(columns[column - 1], at(column, letterRow)));
  for (const row of new Set(cells.map((cell) => cell.row))) drawing.append(words(rows[row - 1], at(1 - LABEL * unit, row)));
  const spots = cells.map(({ column, row }) => at(column, row)).map(([x, y]) => [x / width, y / height]);
  return { drawing, width, height, spots };
}

/**
 * The least distance between two points of a graph, which is as wide as a piece can be.
 * @param {Layout} layout
 */
function closest({ cells, columns, rows }) {
  let least = Math.max(1, columns.length / 6, rows.length / 6);
  // They come by rows, so only a few that follow each can be nearer.
  cells.forEach((one, index) => {
    for (let next = index + 1; next < cells.length && cells[next].row - one.row < least; next += 1) {
      least = Math.min(least, Math.hypot(cells[next].column - one.column, cells[next].row - one.row));
    }
  });
  return least;
}

/**
 * Each edge that someone owns has their colour, and their glyph beside it.
 * @param {Layout} layout
 * @param {(column: number, row: number) => Point} at
 */
function hexagons({ cells, columns, rows, borders }, at) {
  const [outlines, edges] = /** @type {SVGElement[][]} */ ([[], []]);
  /** @type {(made: SVGElement, edge: string) => unknown} */
  const own = (made, edge) => {
    const owner = borders[edge];
    if (!owner) return;
    made.classList.add('border');
    if (owner.colour) made.dataset.colour = owner.colour;
    paint(made, '--colour', owner.colour);
    edges.push(made);
  };
  for (const { column, row } of cells) {
    const [x, y] = at(column, row);
    const corners = NEIGHBOURS.map((_, index) => [x + Math.sin(index * Math.PI / 3) / Math.sqrt(3), y - Math.cos(index * Math.PI / 3) / Math.sqrt(3)]);
    outlines.push(shape('polygon', { points: corners.join(' ') }));
    NEIGHBOURS.forEach(([right, down], index) => {
      const beyond = { top: row + down < 1, bottom: row + down > rows.length, left: column + right < 1, right: column + right > columns.length };
      const [edge] = Object.entries(beyond).find(([, isBeyond]) => isBeyond) ?? [];
      if (edge) own(shape('polyline', { points: [corners[index], corners[(index + 1) % 6]].join(' ') }), edge);
    });
  }
  const [lastColumn, lastRow] = [columns.length + 1, rows.length + 1];
  const signs = { top: at(lastColumn, -0.05), left: at(1 - LABEL, lastRow), bottom: at(lastColumn / 2, lastRow), right: at(lastColumn, lastRow / 2) };
  for (const [edge, point] of Object.entries(signs)) own(words(borders[edge]?.glyph ?? null, point), edge);
  return [...outlines, ...edges];
}

/** @param {Point} point */
const dot = ([cx, cy]) => shape('circle', { cx, cy, r: 0.08 });

/**
 * @param {string | null} text
 * @param {Point} point
 */
function words(text, [x, y]) {
  const made = shape('text', { x, y });
  made.textContent = text;
  return made;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}
