// Points on a grid, and what they are called.
/** @import { Place, Point, Size } from './protocol.js' */

/** @type {Record<string, Point>} */
export const WAYS = {
  north: { row: -1, column: 0 },
  east: { row: 0, column: 1 },
  south: { row: 1, column: 0 },
  west: { row: 0, column: -1 },
};

/**
 * @param {Point} point
 * @param {Point} way
 */
export const moved = ({ row, column }, way, far = 1) => ({ row: row + far * way.row, column: column + far * way.column });

/** @param {Point} point */
export const idOf = ({ row, column }) => `${row},${column}`;

/** @param {Point} cell */
export const placeOf = ({ row, column }) => [row, column, row, column];

/** @param {Place} place */
export const endsOf = ([top, left, bottom, right]) => [{ row: top, column: left }, { row: bottom, column: right }];

/** @param {Place} place */
export const middleOf = ([top, left, bottom, right]) => ({ row: (top + bottom) / 2, column: (left + right) / 2 });

/**
 * In cells, by the farther of the two directions.
 * @param {Point} one
 * @param {Point} other
 */
export const distance = (one, other) => Math.max(Math.abs(one.row - other.row), Math.abs(one.column - other.column));

/**
 * The nearest centre of a cell, or with an offset of a half the nearest corner.
 * @param {Point} point
 */
export const nearest = ({ row, column }, offset = 0) => ({ row: Math.round(row - offset) + offset, column: Math.round(column - offset) + offset });

/**
 * The nearest cell of the grid, or with an offset of a half its nearest corner.
 * @param {Point} point
 * @param {Size} size
 */
export function clamped(point, { rows, columns }, offset = 0) {
  const { row, column } = nearest(point, offset);
  return { row: Math.min(Math.max(row, 1 - offset), rows + offset), column: Math.min(Math.max(column, 1 - offset), columns + offset) };
}

/**
 * Each step across or down on the way from one point to another, as a fast pointer skips some.
 * @param {Point} from
 * @param {Point} to
 */
export function* walk(from, to) {
  for (let at = from; distance(at, to) > 0;) {
    const [down, across] = [to.row - at.row, to.column - at.column];
    const way = Math.abs(down) > Math.abs(across) ? { row: Math.sign(down), column: 0 } : { row: 0, column: Math.sign(across) };
    yield { from: at, way };
    at = moved(at, way);
  }
}

/**
 * `cell`, a margin such as `top`, or nothing for a corner outside the grid.
 * @param {Point} point
 * @param {Size} size
 */
export function zoneOf({ row, column }, { rows, columns }) {
  const outside = [row < 1 && 'top', row > rows && 'bottom', column < 1 && 'left', column > columns && 'right'].filter(Boolean);
  return outside.length > 1 ? null : outside[0] || 'cell';
}

/**
 * As hints name it.
 * @param {Point} point
 * @param {Size} size
 */
export function nameOf(point, size) {
  const { row, column } = point;
  if (!Number.isInteger(row)) {
    const cell = clamped(point, size);
    return `${row < cell.row ? 'Top' : 'Bottom'} ${column < cell.column ? 'left' : 'right'} corner of r${cell.row}c${cell.column}`;
  }
  const names = { top: `Above column ${column}`, bottom: `Below column ${column}`, left: `Left of row ${row}`, right: `Right of row ${row}` };
  return Object.entries(names).find(([zone]) => zone === zoneOf(point, size))?.[1] ?? `r${row}c${column}`;
}

/** @param {Size} size */
export const cellsOf = ({ rows, columns }) =>
  Array.from({ length: rows * columns }, (_, index) => ({ row: Math.floor(index / columns) + 1, column: (index % columns) + 1 }));

/**
 * The sides that have a cell on either hand.
 * @param {Size} size
 */
export const innerSides = (size) => cellsOf(size).flatMap(({ row, column }) => [
  ...(column < size.columns ? [[row, column, row, column + 1]] : []),
  ...(row < size.rows ? [[row, column, row + 1, column]] : []),
]);
