// The cages of a killer Sudoku, which are drawn over its cells.
/** @import { Cage } from './protocol.js' */

import { element } from '../dom.js';

/**
 * A piece of outline for each cell, open towards the others. The first has the sum.
 * @param {Cage} cage
 * @param {number} size
 */
export function drawCage({ sum, cells }, size) {
  const first = Math.min(...cells);
  return cells.map((index) => {
    const [row, column] = [Math.floor(index / size), index % size];
    const piece = element('div', {}, index === first && element('small', {}, String(sum)));
    piece.style.gridArea = `${row + 1} / ${column + 1}`;
    piece.classList.toggle('open-top', cells.includes(index - size));
    piece.classList.toggle('open-bottom', cells.includes(index + size));
    piece.classList.toggle('open-left', column > 0 && cells.includes(index - 1));
    piece.classList.toggle('open-right', column < size - 1 && cells.includes(index + 1));
    return piece;
  });
}
