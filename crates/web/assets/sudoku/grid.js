// The cells of a Sudoku. They show what they are told to, and say which key was pressed where.
/** @import { State } from './sheet.js' */

import { VERBATIM, element, fill } from '../dom.js';
import { rove } from '../rove.js';
import { boxesOf } from './boxes.js';
import { drawCage } from './cages.js';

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
  #notes = element('div', { class: 'notes', 'aria-hidden': 'true' });
  root = element('div', { class: 'sudoku-scroller' }, this.#frame);
  /** @type {HTMLInputElement[]} */
  #cells = [];
  /** The cell that last had the focus. */
  current = 0;

  /**
   * @param {object} listeners
   * @param {(text: string) => void} listeners.type Gets what was typed in the current cell.
   * @param {(isBackwards: boolean) => void} listeners.erase
   * @param {() => void} listeners.move Another cell has got the focus.
   * @param {(isRedo: boolean) => void} listeners.undo
   */
  constructor(listeners) {
    this.listeners = listeners;
    // The browser's own history knows nothing of what the page has put in the cells.
    this.#frame.addEventListener('beforeinput', (event) => {
      if (event.inputType.startsWith('history')) event.preventDefault();
    });
    this.#frame.addEventListener('keydown', (event) => {
      if (!/^[zy]$/i.test(event.key) || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      listeners.undo(event.shiftKey || event.key.toLowerCase() === 'y');
    });
  }

  /**
   * @param {State} state
   * @param {string[]} texts
   * @param {Marks} marks
   */
  show({ shape, notes }, texts, marks) {
    const { size, diagonals, jigsaw, cages = [] } = shape;
    if (this.#cells.length !== size * size) this.#build(size);
    const [height, width] = boxesOf(shape) ?? [size, size];
    fill(this.#cages, cages.flatMap((cage) => drawCage(cage, size)));
    const pencilled = texts.map((text, index) => (text ? undefined : notes[index]));
    fill(this.#notes, pencilled.map((values, index) => values && drawNotes(values, index, size)));
    this.#frame.classList.toggle('killer', cages.length > 0);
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
      const pencil = pencilled[index] && `pencilled ${pencilled[index].join(' ')}`;
      cell.ariaLabel = [`Row ${row + 1}, column ${column + 1}`, jigsaw && `region ${jigsaw[index]}`, ...sums, ...words, pencil].filter(Boolean).join(', ');
      cell.ariaInvalid = String(cell.matches('.invalid, .repeated, .clash'));
      if (cell.value !== texts[index]) cell.value = texts[index];
    });
  }

  /** @param {number} index */
  reveal(index) {
    this.#cells[index]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  /** @param {number} index */
  focus(index) {
    this.#cells[index]?.focus();
  }

  /** It stays marked when the focus leaves the grid, since the keypad writes there. @param {number} index */
  #makeCurrent(index) {
    this.#cells[this.current]?.removeAttribute('data-current');
    this.#cells[index].setAttribute('data-current', '');
    this.current = index;
  }

  /** @param {number} size */
  #build(size) {
    this.#cells = Array.from({ length: size * size }, (_, index) => this.#cell(index));
    this.#makeCurrent(0);
    this.#frame.style.setProperty('--size', String(size));
    const stops = this.#cells.map((button, index) => ({ button, column: index % size }));
    rove(Array.from({ length: size }, (_, row) => stops.slice(row * size, (row + 1) * size)));
    fill(this.#frame, this.#cells, this.#cages, this.#notes);
  }

  /** @param {number} index */
  #cell(index) {
    // On a touch screen the keypad takes the place of a keyboard that would cover half the grid.
    const cell = element('input', { inputmode: 'none', ...VERBATIM });
    cell.addEventListener('focus', () => {
      this.#makeCurrent(index);
      this.listeners.move();
    });
    // Wherever the hidden caret is, only what was typed counts.
    cell.addEventListener('input', (event) => {
      const typed = event instanceof InputEvent && event.data;
      if (typed) this.listeners.type(typed);
      else this.listeners.erase(false);
    });
    cell.addEventListener('keydown', (event) => {
      if (event.key !== 'Backspace' && event.key !== 'Delete') return;
      event.preventDefault();
      this.listeners.erase(event.key === 'Backspace');
    });
    return cell;
  }
}

/**
 * Up to nine values each have a place of their own in the cell. More would be too small, so they are listed.
 * @param {number[]} values
 * @param {number} index
 * @param {number} size
 */
function drawNotes(values, index, size) {
  const places = size > 9 ? values : Array.from({ length: size }, (_, place) => values.includes(place + 1) && place + 1);
  const drawn = element('div', { class: size > 9 && 'listed' }, places.map((value) => element('span', {}, String(value || ''))));
  drawn.style.gridArea = `${Math.floor(index / size) + 1} / ${(index % size) + 1}`;
  return drawn;
}
