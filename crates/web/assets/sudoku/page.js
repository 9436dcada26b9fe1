// Sudoku. Even a repeated value is found by the rule file, so that changing that changes all here.
/** @import { Child } from '../dom.js' */
/** @import { Marks } from './grid.js' */
/** @import { Boxes, Clash, Shape, Step, Sudoku } from './protocol.js' */
/** @import { Cell, Mode, State } from './sheet.js' */

import { Lane, randomSeed } from '../api.js';
import { VERBATIM, button, counted, element, field, fill, form, row, select } from '../dom.js';
import { Status, frame, sentence } from '../frame.js';
import { keptField } from '../puzzles/kept-field.js';
import { editedRules } from '../sources.js';
import { boxesFor, boxesOf, describeBoxes } from './boxes.js';
import { Grid } from './grid.js';
import { linkTo } from './link.js';
import { Pen } from './pen.js';
import { Sheet, blank } from './sheet.js';

const SIZES = [4, 6, 8, 9, 12, 16, 25, 36];
const LEVELS = ['Easy', 'Medium', 'Hard', 'Expert'];

/**
 * @param {AbortSignal} lifetime
 * @param {string} linked A puzzle that the address carries.
 */
export const sudokuPage = (lifetime, linked) => new SudokuPage(lifetime, linked).root;

/** The cells, without the answers. @param {State} state */
const givenCells = ({ cells, givens }) => cells.map((cell, index) => (givens.includes(index) ? cell : ''));

/**
 * The shape without what belongs to one pasted puzzle. A size that has no boxes needs its regions.
 * @param {Shape} shape
 * @returns {Shape}
 */
const plain = ({ size, boxes, diagonals, jigsaw }) => ({ size, boxes, diagonals, jigsaw: boxesFor(size).length > 1 ? null : jigsaw });

class SudokuPage {
  /** @type {Marks} */
  #faults = {};
  /** What Solve or Hint has laid over the grid, until it next changes. @type {{marks: Marks, texts?: string[]}} */
  #overlay = { marks: {} };
  #status = new Status();
  /** @type {Grid} */
  #grid = new Grid({
    type: (text) => this.pen.type(text),
    erase: (isBackwards) => this.pen.erase(isBackwards),
    move: () => this.pen.lift(),
    undo: (isRedo) => this.#retrace(isRedo ? 'undone' : 'past'),
  });
  #undo = button('Undo', () => this.#retrace('past'));
  #redo = button('Redo', () => this.#retrace('undone'));
  #levels = select(LEVELS.map((level) => [level.toLowerCase(), level]), 'easy', () => {});
  #sizes = select(SIZES.map((size) => [String(size), `${size} × ${size}`]), '9', (size) => {
    this.#change(blank({ size: Number(size), boxes: null, diagonals: this.sheet.state.shape.diagonals }));
  });
  #boxes = select([], '', (sides) => this.#reshape({ boxes: /** @type {Boxes} */ (sides.split(',').map(Number)), jigsaw: null }));
  /** @type {HTMLInputElement} */
  #diagonals = element('input', { type: 'checkbox', change: () => this.#reshape({ diagonals: this.#diagonals.checked }) });

  /**
   * @param {AbortSignal} lifetime
   * @param {string} linked
   */
  constructor(lifetime, linked) {
    this.work = new Lane(lifetime);
    this.reviews = new Lane(lifetime);
    this.sheet = new Sheet(lifetime);
    this.pen = new Pen(this.sheet, this.#grid, {
      write: (cell) => this.#change(cell),
      choose: (mode) => this.#choose(mode),
      refuse: () => this.#refuse(),
      ignore: () => this.#draw(),
    });
    this.root = frame({
      title: 'Sudoku',
      lead: 'Type a puzzle, paste one, or have one made. Arrow keys move, and Space takes up the pencil.',
      rules: 'rules/sudoku.pl',
      libraries: ['sudoku'],
    }, element('div', { class: 'split' }, this.#grid.root, this.#panel(lifetime)));
    document.addEventListener('paste', (event) => {
      const text = event.clipboardData?.getData('text') ?? '';
      if (text.trim().length <= 2 || event.target instanceof HTMLTextAreaElement) return;
      event.preventDefault();
      this.#read(text);
    }, { signal: lifetime });
    this.sheet.kept.addEventListener('follow', () => this.#renew());
    this.#renew();
    if (linked) this.#open(linked);
    // Also when an earlier visit ended before its puzzle came. A grid that the user cleared has a past.
    else if (this.sheet.steps('past').length === 0 && !this.sheet.state.cells.some(Boolean)) this.#generate();
  }

  /** @param {AbortSignal} lifetime */
  #panel(lifetime) {
    const text = element('textarea', { rows: 3, placeholder: '53..7....6..195... or rows, CSV, JSON, Prolog', ...VERBATIM });
    // An error about the text is no longer true once that is changed.
    keptField(text, 'sudoku:text', lifetime, () => this.#status.root.dataset.tone === 'bad' && this.#renew());
    keptField(this.#levels, 'sudoku:level', lifetime);
    const restart = () => this.#change({ ...this.sheet.state, cells: givenCells(this.sheet.state), notes: {} });
    return element('div', { class: 'stack' },
      this.pen.root,
      row(
        button('Solve', () => this.#solve(), { class: 'primary' }),
        button('Hint', () => this.#hint()),
        this.#undo,
        this.#redo),
      this.#status.root,
      row(
        button('Restart', restart, { title: 'Keep only the givens' }),
        button('Clear', () => this.#change(blank(plain(this.sheet.state.shape))), { title: 'Empty the grid' }),
        button('Link', () => this.#share(), { title: 'An address that opens this puzzle' })),
      element('section', { class: 'card stack' },
        element('h2', {}, 'New puzzle'),
        row(field('Size', this.#sizes), field('Boxes', this.#boxes)),
        element('label', { class: 'check' }, this.#diagonals, 'Diagonals may not repeat a value'),
        row(field('Level', this.#levels), button('Generate', () => this.#generate())),
        form(() => this.#read(text.value), field('Or paste one', text), row(element('button', {}, 'Read')))));
  }

  #draw() {
    const state = this.sheet.state;
    const { shape, cells, givens } = state;
    if (![...this.#sizes.options].some(({ value }) => Number(value) === shape.size)) {
      this.#sizes.append(new Option(`${shape.size} × ${shape.size}`, String(shape.size)));
    }
    this.#sizes.value = String(shape.size);
    fill(this.#boxes, shape.jigsaw && new Option('Jigsaw', ''), boxesFor(shape.size).map((boxes) => new Option(describeBoxes(boxes), String(boxes))));
    this.#boxes.value = String(boxesOf(shape) ?? '');
    this.#diagonals.checked = shape.diagonals;
    this.#undo.disabled = this.sheet.steps('past').length === 0 && !this.#overlay.texts;
    this.#redo.disabled = this.sheet.steps('undone').length === 0;
    this.#grid.show(state, this.#overlay.texts ?? cells, { given: givens, ...this.#faults, ...this.#overlay.marks });
    this.pen.show();
  }

  /** Shows the stored sheet, and drops all that was said of it before. */
  #renew() {
    const { cells, mode } = this.sheet.state;
    this.#overlay = { marks: {} };
    this.work.stop();
    this.#status.say('plain', `${counted(cells.filter((cell) => !cell).length, 'cell')} to fill.`,
      mode === 'givens' && ' Type the givens, with a dot for a gap, and then choose Answers.');
    this.#draw();
    this.#review().catch((error) => this.#status.fail(error));
  }

  /** @param {State | Cell} step */
  #change(step) {
    if ('shape' in step) this.#faults = {};
    this.sheet.change(step);
    this.#renew();
  }

  /** @param {Partial<Shape>} changes */
  #reshape(changes) {
    const state = this.sheet.state;
    this.#change({ ...state, shape: { ...state.shape, ...changes } });
  }

  /** @param {Mode} mode */
  #choose(mode) {
    this.sheet.mode = mode;
    this.pen.lift();
    this.#renew();
  }

  #refuse() {
    this.#draw();
    this.#status.say('plain', element('p', {}, 'That is a given, and part of the puzzle.'), button('Change the givens', () => this.#choose('givens')));
  }

  /** @param {'past' | 'undone'} pile */
  #retrace(pile) {
    // A solution on show is the first thing that Undo takes away.
    if (pile === 'undone' || !this.#overlay.texts) this.sheet.retrace(pile);
    this.#faults = {};
    this.pen.lift();
    this.#renew();
  }

  async #review() {
    const { shape, cells } = this.sheet.state;
    const said = this.#status.root.firstChild;
    const edited = editedRules().some(({ name }) => name.startsWith('sudoku'));
    const { invalid, repeated, solved } = await this.reviews.run('sudoku_review', { shape, cells, edited });
    this.#faults = { invalid, repeated };
    this.#draw();
    // Whatever has been said since is more to the point.
    if (this.#status.root.firstChild !== said) return;
    const conflict = repeated.length === 1 ? 'One cell breaks a rule.' : `${repeated.length} cells are in conflict.`;
    const faults = [invalid.length > 0 && `Values run from 1 to ${shape.size}. `, repeated.length > 0 && conflict];
    if (faults.some(Boolean)) this.#status.say('bad', faults);
    else if (solved) this.#status.say('good', 'Solved. Well done!');
  }

  /**
   * Does some work that can be stopped.
   * @param {string} label
   * @param {() => Promise<unknown>} work
   */
  #during(label, work) {
    const stop = () => {
      this.work.stop();
      this.#status.say('plain', 'Stopped.');
    };
    this.#status.say('busy', `${label} `, button('Stop', stop, { class: 'link' }));
    work().catch((error) => this.#status.fail(error));
  }

  /**
   * @param {Sudoku} puzzle
   * @param {...(string | false | undefined)} remarks
   */
  #adopt({ grid, shape }, ...remarks) {
    const cells = grid.flat().map((value) => (value ? String(value) : ''));
    const givens = [...cells.keys()].filter((index) => cells[index]);
    this.#change({ shape, cells, givens, notes: {}, mode: 'answers' });
    this.#status.say('plain', [`A ${grid.length} × ${grid.length} puzzle with ${counted(givens.length, 'given')}.`, ...remarks].filter(Boolean).join(' '));
  }

  #generate() {
    const order = { shape: plain(this.sheet.state.shape), level: this.#levels.value, seed: randomSeed() };
    this.#during('Making a puzzle…', async () => this.#adopt(await this.work.run('sudoku_make', order), 'It has one solution.'));
  }

  /** @param {string} text */
  #read(text) {
    const { diagonals } = this.sheet.state.shape;
    this.#during('Reading…', async () => {
      const puzzle = await this.work.run('sudoku_read', { text, diagonals });
      this.#adopt(puzzle, ...remarksOn(puzzle), diagonals && 'Diagonals are still ticked.');
    });
  }

  /** @param {string} text */
  #open(text) {
    this.#during('Opening the link…', async () => {
      const puzzle = await this.work.run('sudoku_read', { text, diagonals: false });
      // From here on it is the work in progress, which a reload must not start again.
      history.replaceState(null, '', '#sudoku');
      const state = this.sheet.state;
      const cells = puzzle.grid.flat().map(String);
      const givens = [...cells.keys()].filter((index) => cells[index] !== '0');
      if (linkTo({ ...state, shape: puzzle.shape, cells, givens }) === linkTo(state)) return this.#renew();
      this.#adopt(puzzle, ...remarksOn(puzzle), state.cells.some(Boolean) && 'Undo brings back the one that you had.');
    });
  }

  #share() {
    const address = element('input', { readonly: true, value: linkTo(this.sheet.state) });
    this.work.stop();
    this.#status.say('plain', field('A link to this puzzle, without your answers', address));
    address.select();
  }

  #solve() {
    const { shape, cells } = this.sheet.state;
    this.#during('Solving…', async () => {
      const found = await this.work.run('sudoku_solve', { shape, cells });
      if ('clash' in found) return this.#blame(found);
      this.#lay({ solved: [...cells.keys()].filter((index) => !cells[index]) }, found.solution.flat().map(String));
      this.#status.say('good', found.unique ? 'Solved. The solution is unique.' : 'Solved, but not uniquely: there are other solutions.');
    });
  }

  #hint() {
    const { shape, cells } = this.sheet.state;
    this.#during('Looking for a step…', async () => {
      const found = await this.work.run('sudoku_hint', { shape, cells });
      if ('clash' in found) await this.#blame(found);
      else if (found.steps.length > 0) this.#explain(found.steps);
      else this.#status.say('plain', cells.includes('') ? 'No step follows, as there are several solutions.' : 'The grid is full.');
    });
  }

  /** @param {Step[]} steps */
  #explain([{ technique, conclusion, reason, value, targets, reasons, groups }, ...later]) {
    const fillIn = () => {
      if (this.sheet.state.mode === 'givens') this.sheet.mode = 'answers';
      this.#change({ ...this.sheet.cell(targets[0]), text: String(value) });
    };
    this.#lay({ group: groups, reason: reasons, target: targets });
    this.#grid.reveal(targets[0]);
    this.#status.say('plain',
      element('p', {}, element('strong', {}, sentence(`${technique}: ${conclusion}`)), ` ${reason}`),
      later.length > 0 && button('And then?', () => this.#explain(later)),
      value !== null && button('Fill it in', fillIn));
  }

  /**
   * The givens are to blame only if they have no solution by themselves.
   * @param {Clash} found
   */
  async #blame(found) {
    const state = this.sheet.state;
    const { shape, cells, givens } = state;
    const answers = [...cells.keys()].filter((index) => cells[index] && !givens.includes(index));
    const alone = answers.length === 0 ? found : await this.work.run('sudoku_solve', { shape, cells: givenCells(state) });
    if ('clash' in alone) {
      const { clash, minimal, boxes } = alone;
      const cause = clash.length > 0 ? `the ${counted(clash.length, 'marked given')} cannot stand` : 'the rules allow no grid at all';
      const turn = boxes && [' It has one with other boxes: ', button(describeBoxes(boxes), () => this.#reshape({ boxes }), { class: 'link' })];
      return this.#mark(clash, `There is no solution: ${cause}${clash.length > 1 ? ' together' : ''}.`,
        !minimal && ' Time ran out, so some of them may not be to blame.', ...(turn ?? []));
    }
    const solution = alone.solution.flat();
    const wrong = answers.filter((index) => (alone.unique ? Number(cells[index]) !== solution[index] : found.clash.includes(index)));
    this.#mark(wrong, `The puzzle has a solution, but not with the ${counted(wrong.length, 'marked value')} that you typed.`);
  }

  /**
   * @param {number[]} clash
   * @param {...Child} words
   */
  #mark(clash, ...words) {
    this.#lay({ clash });
    this.#grid.reveal(clash[0]);
    this.#status.say('bad', words);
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

/** @type {(puzzle: Sudoku) => (string | false | undefined)[]} */
const remarksOn = ({ renumbered, more, turned, shape }) => [
  renumbered && 'Its symbols are shown as numbers from 1.',
  more && 'It is the first in the text.',
  turned && shape.boxes ? `Its givens call for boxes ${describeBoxes(shape.boxes)}.` : false,
];
