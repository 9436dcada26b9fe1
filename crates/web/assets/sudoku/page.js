// Sudoku. Even a repeated value is found by the rule file, so that changing that changes all here.
/** @import { Clash, Shape, Step, Sudoku } from './protocol.js' */
/** @import { Marks } from './grid.js' */

import { Lane, randomSeed } from '../api.js';
import { VERBATIM, button, counted, element, field, form, row, select } from '../dom.js';
import { Status, frame, sentence } from '../frame.js';
import { keep, recall } from '../storage.js';
import { Grid } from './grid.js';

/** @typedef {{shape: Shape, cells: string[], givens: number[]}} State */

const SIZES = [4, 6, 8, 9, 12, 16, 25, 36];
/** How many steps of Undo survive a reload. */
const KEPT_STEPS = 20;
const LEVELS = ['Easy', 'Medium', 'Hard', 'Expert'];

/** @param {AbortSignal} lifetime */
export const sudokuPage = (lifetime) => new SudokuPage(lifetime).root;

/**
 * @param {Shape} shape
 * @returns {State}
 */
const blank = (shape) => ({ shape, cells: Array(shape.size ** 2).fill(''), givens: [] });

class SudokuPage {
  #state = blank({ size: 9, boxes: null, diagonals: false });
  #past = recall('sudoku:past', /** @type {State[]} */ ([]));
  /** @type {State[]} */
  #undone = [];
  /** @type {Marks} */
  #faults = {};
  /** What Solve or Hint has laid over the grid, until it next changes. @type {{marks: Marks, texts?: string[]}} */
  #overlay = { marks: {} };
  #level = 'easy';
  #status = new Status();
  #grid = new Grid((index, text) => this.#type(index, text), (isRedo) => (isRedo ? this.#putBack() : this.#takeBack()));
  #undo = button('Undo', () => this.#takeBack());
  #redo = button('Redo', () => this.#putBack());
  #sizes = select(SIZES.map((size) => [String(size), `${size} × ${size}`]), '9', (size) => {
    this.#change(blank({ size: Number(size), boxes: null, diagonals: this.#state.shape.diagonals }));
  });
  /** @type {HTMLInputElement} */
  #diagonals = element('input', {
    type: 'checkbox',
    change: () => this.#change({ ...this.#state, shape: { ...this.#state.shape, diagonals: this.#diagonals.checked } }),
  });

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.work = new Lane(lifetime);
    this.reviews = new Lane(lifetime);
    this.root = frame({
      title: 'Sudoku',
      lead: 'Type a puzzle, paste one, or have one made. Arrow keys move.',
      rules: 'rules/sudoku.pl',
      libraries: ['sudoku'],
    }, element('div', { class: 'split' }, this.#grid.root, this.#panel()));
    document.addEventListener('paste', (event) => {
      const text = event.clipboardData?.getData('text') ?? '';
      if (text.trim().length <= 2 || event.target instanceof HTMLTextAreaElement) return;
      event.preventDefault();
      this.#read(text);
    }, { signal: lifetime });
    this.#enter(recall('sudoku', this.#state));
    // Also when an earlier visit ended before its puzzle came. A grid that the user cleared has a past.
    if (this.#past.length === 0 && !this.#state.cells.some(Boolean)) this.#generate();
  }

  #panel() {
    const text = element('textarea', { rows: 3, placeholder: '53..7....6..195... or rows, CSV, JSON, Prolog', ...VERBATIM });
    const levels = select(LEVELS.map((level) => [level.toLowerCase(), level]), this.#level, (level) => (this.#level = level));
    return element('div', { class: 'stack' },
      row(
        button('Solve', () => this.#solve(), { class: 'primary' }),
        button('Hint', () => this.#hint()),
        this.#undo,
        this.#redo),
      this.#status.root,
      row(
        button('Restart', () => this.#change({ ...this.#state, cells: this.#givenCells() }), { title: 'Keep only the givens' }),
        button('Clear', () => this.#change(blank(this.#state.shape)), { title: 'Empty the grid' })),
      element('section', { class: 'card stack' },
        element('h2', {}, 'New puzzle'),
        row(field('Size', this.#sizes), field('Level', levels), button('Generate', () => this.#generate())),
        element('label', { class: 'check' }, this.#diagonals, 'Diagonals may not repeat a value'),
        form(() => this.#read(text.value), field('Or paste one', text), row(element('button', {}, 'Read')))));
  }

  #draw() {
    const { shape, cells, givens } = this.#state;
    if (![...this.#sizes.options].some(({ value }) => Number(value) === shape.size)) {
      this.#sizes.append(new Option(`${shape.size} × ${shape.size}`, String(shape.size)));
    }
    this.#sizes.value = String(shape.size);
    this.#diagonals.checked = shape.diagonals;
    this.#undo.disabled = this.#past.length === 0 && !this.#overlay.texts;
    this.#redo.disabled = this.#undone.length === 0;
    this.#grid.show(shape, this.#overlay.texts ?? cells, { given: givens, ...this.#faults, ...this.#overlay.marks });
  }

  /**
   * @param {number} index
   * @param {string} text
   */
  #type(index, text) {
    const { shape, cells, givens } = this.#state;
    if (!givens.includes(index)) return this.#change({ shape, cells: cells.with(index, text), givens });
    this.#draw();
    this.#status.say('plain',
      element('p', {}, 'That is a given, and part of the puzzle.'),
      button('Unlock the givens', () => this.#change({ ...this.#state, givens: [] })));
  }

  /** The cells, without what has been typed. */
  #givenCells() {
    return this.#state.cells.map((cell, index) => (this.#state.givens.includes(index) ? cell : ''));
  }

  /** @param {State} state */
  #change(state) {
    this.#past.push(this.#state);
    this.#undone = [];
    this.#enter(state);
  }

  #takeBack() {
    const earlier = !this.#overlay.texts && this.#past.pop();
    if (earlier) this.#undone.push(this.#state);
    this.#enter(earlier || this.#state);
  }

  #putBack() {
    const later = this.#undone.pop();
    if (!later) return;
    this.#past.push(this.#state);
    this.#enter(later);
  }

  /** @param {State} state */
  #enter(state) {
    if (state.shape !== this.#state.shape) this.#faults = {};
    [this.#state, this.#overlay] = [state, { marks: {} }];
    keep('sudoku', state);
    keep('sudoku:past', this.#past.slice(-KEPT_STEPS));
    this.work.stop();
    this.#status.say('plain', `${counted(state.cells.filter((cell) => !cell).length, 'cell')} to fill.`);
    this.#draw();
    this.#review().catch((error) => this.#status.fail(error));
  }

  async #review() {
    const { shape, cells } = this.#state;
    const said = this.#status.root.firstChild;
    const { boxes, invalid, repeated, solved } = await this.reviews.run('sudoku_review', { shape, cells });
    shape.boxes = boxes;
    this.#faults = { invalid, repeated };
    this.#draw();
    // Whatever has been said since is more to the point.
    if (this.#status.root.firstChild !== said) return;
    const faults = [invalid.length > 0 && `Values run from 1 to ${shape.size}. `, repeated.length > 0 && `${repeated.length} cells are in conflict.`];
    if (faults.some(Boolean)) this.#status.say('bad', faults);
    else if (solved) this.#status.say('good', 'Solved. Well done!');
  }

  /**
   * @param {Sudoku} puzzle
   * @param {string} remark
   */
  #adopt({ grid, shape }, remark) {
    const cells = grid.flat().map((value) => (value ? String(value) : ''));
    const givens = [...cells.keys()].filter((index) => cells[index]);
    this.#change({ shape, cells, givens });
    this.#status.say('plain', `A ${grid.length} × ${grid.length} puzzle with ${counted(givens.length, 'given')}. ${remark}`);
  }

  #generate() {
    const { size, boxes, diagonals, jigsaw } = this.#state.shape;
    // Only a pasted puzzle has cages or regions, but at an odd size regions are all that there can be.
    const shape = { size, boxes, diagonals, jigsaw: SIZES.includes(size) ? null : jigsaw };
    this.#status.during('Making a puzzle…', async () => {
      const made = await this.work.run('sudoku_make', { shape, level: this.#level, seed: randomSeed() });
      this.#adopt(made, 'It has one solution.');
    });
  }

  /** @param {string} text */
  #read(text) {
    this.#status.during('Reading…', async () => {
      const puzzle = await this.work.run('sudoku_read', { text });
      const remarks = [puzzle.renumbered && 'Its symbols are shown as numbers from 1.', puzzle.more && 'It is the first in the text.'];
      this.#adopt(puzzle, remarks.filter(Boolean).join(' '));
    });
  }

  #solve() {
    const { shape, cells } = this.#state;
    this.#status.during('Solving…', async () => {
      const found = await this.work.run('sudoku_solve', { shape, cells });
      if ('clash' in found) return this.#blame(found);
      this.#lay({ solved: [...cells.keys()].filter((index) => !cells[index]) }, found.solution.flat().map(String));
      this.#status.say('good', found.unique ? 'Solved. The solution is unique.' : 'Solved, but not uniquely: there are other solutions.');
    });
  }

  #hint() {
    const { shape, cells } = this.#state;
    this.#status.during('Looking for a step…', async () => {
      const found = await this.work.run('sudoku_hint', { shape, cells });
      if ('clash' in found) await this.#blameEntries(found);
      else if (found.steps.length > 0) this.#explain(found.steps);
      else this.#status.say('plain', cells.includes('') ? 'No step follows, as there are several solutions.' : 'The grid is full.');
    });
  }

  /** @param {Step[]} steps */
  #explain([{ technique, conclusion, reason, value, targets, reasons, groups }, ...later]) {
    this.#lay({ group: groups, reason: reasons, target: targets });
    this.#grid.reveal(targets[0]);
    this.#status.say('plain',
      element('p', {}, element('strong', {}, sentence(`${technique}: ${conclusion}`)), ` ${reason}`),
      later.length > 0 && button('And then?', () => this.#explain(later)),
      value !== null && button('Fill it in', () => this.#type(targets[0], String(value))));
  }

  /**
   * Where the givens alone have one solution, it is what was typed against it that is wrong.
   * @param {Clash} found
   */
  async #blameEntries(found) {
    const { shape, cells } = this.#state;
    const alone = await this.work.run('sudoku_solve', { shape, cells: this.#givenCells() });
    if ('clash' in alone || !alone.unique) return this.#blame(found);
    const solution = alone.solution.flat();
    const wrong = [...cells.keys()].filter((index) => cells[index] && Number(cells[index]) !== solution[index]);
    this.#lay({ clash: wrong });
    this.#grid.reveal(wrong[0]);
    this.#status.say('bad', `The puzzle has a solution, but not with the ${counted(wrong.length, 'marked value')} that you typed.`);
  }

  /** @param {Clash} found */
  #blame({ clash, minimal }) {
    this.#lay({ clash });
    this.#grid.reveal(clash[0]);
    const cause = clash.length > 0 ? `the ${counted(clash.length, 'marked value')} cannot stand` : 'the rules allow no grid at all';
    this.#status.say('bad', `There is no solution: ${cause}${clash.length > 1 ? ' together' : ''}.`,
      !minimal && ' Time ran out, so some of them may not be to blame.');
  }

  /**
   * @param {Marks} marks
   * @param {string[]} [texts]
   */
  #lay(marks, texts) {
    this.#overlay = { marks, texts };
    this.#draw();
  }
}
