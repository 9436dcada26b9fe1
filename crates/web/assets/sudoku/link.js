// An address that carries a puzzle, in a form that `knave sudoku` reads too.
/** @import { State } from './sheet.js' */

import { boxesOf } from './boxes.js';

/** It has the givens and the rules, and no answers. @param {State} state */
export function linkTo({ shape, cells, givens }) {
  const { size, diagonals, jigsaw, cages = [] } = shape;
  const values = cells.map((text, index) => (givens.includes(index) ? text : '.'));
  const box = boxesOf(shape);
  /** @param {number} index */
  const place = (index) => `r${Math.floor(index / size) + 1}c${(index % size) + 1}`;
  const isPlain = String(box) === '3,3' && !diagonals && cages.length === 0;
  const text = isPlain ? values.join('') : JSON.stringify({
    puzzle: Array.from({ length: size }, (_, row) => values.slice(row * size, (row + 1) * size).map((value) => Number(value) || 0)),
    box: box?.join('x'),
    diagonal: diagonals || undefined,
    jigsaw: jigsaw?.join(' '),
    killer: cages.map((cage) => [cage.sum, ...cage.cells.map(place)].join(' ')).join(';') || undefined,
  });
  return new URL(`#sudoku/${encodeURIComponent(text).replaceAll('%2C', ',')}`, location.href).href;
}
