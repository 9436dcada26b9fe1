// The cells of a Sudoku. They show what they are told to, and say what was typed.
/** @import { Shape } from './protocol.js' */

import { VERBATIM, element, fill } from '../dom.js';
import { rove } from '../rove.js';
import { drawCage } from './cages.js';

/** Digits that are typed within this many milliseconds make one number. */
const ONE_NUMBER = 1000;

/** Each way to mark a cell, and what a screen reader says of it. */
const MARKS = {
  given: 'given',
  solved: 'filled in by the solver',
  invalid: 'out of range',
  repeated: 'in conflict',
  clash: 'part of the clash',
  target: 'the subject of the hint',
  reason: 'a reason for the hint',
  group: '',
};

/** @typedef {Partial<Record<keyof typeof MARKS, number[]>>} Marks */

export class Grid {
  #frame = element('div', { class: 'sudoku', role: 'group', 'aria-label': 'Sudoku grid' });
  #cages = element('div', { class: 'cages', 'aria-hidden': 'true' });
  root = element('div', { class: 'sudoku-scroller' }, this.#frame);
  /** @type {HTMLInputElement[]} */
  #cells = [];
  #typedAt = 0;

  /**
   * @param {(index: number, text: string) => void} onType
   * @param {(isRedo: boolean) => void} onUndo
   */
  constructor(onType, onUndo) {
    this.onType = onType;
    // The browser's own history knows nothing of what the page has put in the cells.
    this.#frame.addEventListener('beforeinput', (event) => {
      if (event.inputType.startsWith('history')) event.preventDefault();
    });
    this.#frame.addEventListener('keydown', (event) => {
      if (!/^[zy]$/i.test(event.key) || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      onUndo(event.shiftKey || event.key === 'y');
    });
  }

  /**
   * @param {Shape} shape
   * @param {string[]} texts
   * @param {Marks} marks
   */
  show({ size, boxes, diagonals, jigsaw, cages = [] }, texts, marks) {
    if (this.#cells.length !== size * size) this.#build(size);
    const [height, width] = boxes ?? [size, size];
    fill(this.#cages, cages.flatMap((cage) => drawCage(cage, size)));
    const sets = Object.entries(marks).map(([name, cells]) => ({ name, cells: new Set(cells) }));
    this.#cells.forEach((cell, index) => {
      const [row, column] = [Math.floor(index / size), index % size];
      const own = sets.filter(({ cells }) => cells.has(index)).map(({ name }) => name);
      const words = own.map((name) => MARKS[/** @type {keyof Marks} */ (name)]);
      cell.className = own.join(' ');
      cell.classList.toggle('box-top', row > 0 && (jigsaw ? jigsaw[index] !== jigsaw[index - size] : row % height === 0));
      cell.classList.toggle('box-left', column > 0 && (jigsaw ? jigsaw[index] !== jigsaw[index - 1] : column % width === 0));
      cell.classList.toggle('diagonal', diagonals && (row === column || row + column === size - 1));
      const sums = cages.filter(({ cells }) => cells.includes(index)).map(({ sum, cells }) => `one of ${cells.length} that add up to ${sum}`);
      cell.ariaLabel = [`Row ${row + 1}, column ${column + 1}`, jigsaw && `region ${jigsaw[index]}`, ...sums, ...words].filter(Boolean).join(', ');
      cell.ariaInvalid = String(cell.matches('.invalid, .repeated, .clash'));
      if (cell.value !== texts[index]) cell.value = texts[index];
    });
  }

  /** @param {number} index */
  reveal(index) {
    this.#cells[index]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  /** @param {number} size */
  #build(size) {
    this.#cells = Array.from({ length: size * size }, (_, index) => this.#cell(index));
    this.#frame.style.setProperty('--size', String(size));
    const stops = this.#cells.map((button, index) => ({ button, column: index % size }));
    rove(Array.from({ length: size }, (_, row) => stops.slice(row * size, (row + 1) * size)));
    fill(this.#frame, this.#cells, this.#cages);
  }

  /** @param {number} index */
  #cell(index) {
    const cell = element('input', { inputmode: 'numeric', ...VERBATIM });
    cell.addEventListener('focus', () => (this.#typedAt = 0));
    cell.addEventListener('input', (event) => {
      const typed = (event instanceof InputEvent && event.data?.trim()) || '';
      // Wherever the hidden caret is, a key replaces the cell or, if it comes quickly in a large grid, adds a digit.
      const carriesOn = typed && this.#cells.length > 9 * 9 && cell.value.length === 2 && Date.now() - this.#typedAt < ONE_NUMBER;
      cell.value = carriesOn ? cell.value : typed;
      this.#typedAt = Date.now();
      this.onType(index, cell.value);
    });
    cell.addEventListener('keydown', (event) => {
      if (event.key !== 'Backspace' && event.key !== 'Delete') return;
      event.preventDefault();
      this.onType(index, '');
    });
    return cell;
  }
}
