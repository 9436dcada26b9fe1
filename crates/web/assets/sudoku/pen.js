// Writing in the grid: what a key or the keypad does to the current cell, as an answer, a pencil mark or a given.
/** @import { Grid } from './grid.js' */
/** @import { Cell, Mode, Sheet } from './sheet.js' */

import { element, fill } from '../dom.js';

/** Digits that are typed within this many milliseconds make one number. */
const ONE_NUMBER = 1000;

/** @type {[Mode, string][]} */
const MODES = [['answers', 'Answers'], ['notes', 'Pencil'], ['givens', 'Givens']];

export class Pen {
  #keys = element('div', { class: 'keypad', role: 'group', 'aria-label': 'Values' });
  #modes = MODES.map(([mode, label]) => element('button', { type: 'button', click: () => this.listeners.choose(mode) }, label));
  /** A press leaves the focus in the grid. */
  root = element('div', { class: 'stack', mousedown: (event) => event.preventDefault() },
    this.#keys, element('div', { class: 'row modes', role: 'group', 'aria-label': 'What is written' }, this.#modes));
  /** The first digit of a number that may have another, and the cell as it was before. @type {{digit: string, at: number, before: Cell} | null} */
  #begun = null;

  /**
   * @param {Sheet} sheet
   * @param {Grid} grid
   * @param {object} listeners
   * @param {(cell: Cell) => void} listeners.write
   * @param {(mode: Mode) => void} listeners.choose
   * @param {() => void} listeners.refuse A given was typed over.
   * @param {() => void} listeners.ignore A key has changed nothing.
   */
  constructor(sheet, grid, listeners) {
    this.sheet = sheet;
    this.grid = grid;
    this.listeners = listeners;
  }

  show() {
    const { shape: { size }, mode, notes } = this.sheet.state;
    if (this.#keys.children.length !== size + 1) {
      /** @type {(label: string, value: string, name?: string) => HTMLElement} */
      const key = (label, value, name) => element('button', { type: 'button', 'aria-label': name, click: () => this.#tap(value) }, label);
      fill(this.#keys, Array.from({ length: size }, (_, index) => key(String(index + 1), String(index + 1))), key('⌫', '', 'Erase'));
      this.#keys.style.setProperty('--keys', String(Math.ceil((size + 1) / Math.ceil((size + 1) / 10))));
    }
    const pencilled = notes[this.grid.current] ?? [];
    [...this.#keys.children].forEach((key, index) => (key.ariaPressed = mode === 'notes' && index < size ? String(pencilled.includes(index + 1)) : null));
    this.#modes.forEach((button, index) => (button.ariaPressed = String(MODES[index][0] === mode)));
  }

  /** The next digit starts a new number. */
  lift() {
    this.#begun = null;
    this.show();
  }

  /** @param {string} typed */
  type(typed) {
    const { shape: { size }, mode } = this.sheet.state;
    const [begun, cell] = [this.#begun, this.sheet.cell(this.grid.current)];
    this.#begun = null;
    if (mode === 'givens') return this.#typeGiven(typed, begun?.digit ?? '', size);
    if (typed === ' ') return this.listeners.choose(mode === 'notes' ? 'answers' : 'notes');
    if (begun && /^\d$/.test(typed) && Date.now() - begun.at < ONE_NUMBER && (mode === 'answers' || Number(begun.digit + typed) <= size)) {
      return this.#put(begun.before, begun.digit + typed);
    }
    this.#put(cell, typed.trim());
    if (size > 9 && /^[1-9]$/.test(typed)) this.#begun = { digit: typed, at: Date.now(), before: cell };
  }

  /** @param {boolean} isBackwards */
  erase(isBackwards) {
    const { mode, cells } = this.sheet.state;
    // The cursor has moved on from the given that was mistyped.
    if (isBackwards && mode === 'givens' && !cells[this.grid.current]) this.grid.focus(this.grid.current - 1);
    this.#begun = null;
    this.#put(this.sheet.cell(this.grid.current), '');
  }

  /**
   * The cursor moves on as soon as a number is whole. Where numbers can have two digits a space ends one, and
   * elsewhere it leaves a cell empty, as a dot or a zero always does.
   * @param {string} typed
   * @param {string} first A digit of the same cell that came just before.
   * @param {number} size
   */
  #typeGiven(typed, first, size) {
    const advance = () => this.grid.focus(this.grid.current + 1);
    const carriesOn = first && /^\d$/.test(typed) && Number(first + typed) <= size;
    const isGap = typed === ',' || (typed === ' ' && size > 9);
    if (first && !carriesOn) advance();
    if (isGap) return this.listeners.ignore();
    const text = carriesOn ? first + typed : typed.replace(/^[ .0]$/, '');
    const cell = this.sheet.cell(this.grid.current);
    this.#put(cell, text);
    if (text && Number(text) * 10 <= size) this.#begun = { digit: text, at: Date.now(), before: cell };
    else advance();
  }

  /** @param {string} text */
  #tap(text) {
    const { current } = this.grid;
    this.#begun = null;
    this.#put(this.sheet.cell(current), text);
    if (this.sheet.state.mode === 'givens') this.grid.focus(current + 1);
  }

  /**
   * @param {Cell} cell
   * @param {string} text With none, the value is erased, or else the pencil marks.
   */
  #put(cell, text) {
    const { shape: { size }, mode } = this.sheet.state;
    const value = Number(text);
    if (cell.isGiven && mode !== 'givens') return this.listeners.refuse();
    if (!text && !cell.text && cell.notes.length === 0) return this.listeners.ignore();
    if (!text) return this.listeners.write({ ...cell, text, isGiven: false, notes: cell.text ? cell.notes : [] });
    if (mode !== 'notes') return this.listeners.write({ ...cell, text, isGiven: mode === 'givens' });
    if (!Number.isInteger(value) || value < 1 || value > size) return this.listeners.ignore();
    // Marks lie under a value, so the first to be written in its place is always shown.
    const isRubbedOut = !cell.text && cell.notes.includes(value);
    const others = cell.notes.filter((other) => other !== value);
    this.listeners.write({ ...cell, text: '', notes: isRubbedOut ? others : [...others, value].sort((one, other) => one - other) });
  }
}
