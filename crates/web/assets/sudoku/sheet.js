// The Sudoku as the browser keeps it, with the steps of Undo and Redo. All tabs show the same one.
/** @import { Shape } from './protocol.js' */

import { Kept, keep, recall } from '../storage.js';

/** @typedef {'answers' | 'notes' | 'givens'} Mode What a typed value becomes. */

/**
 * @typedef {object} State
 * @property {Shape} shape
 * @property {string[]} cells
 * @property {number[]} givens
 * @property {Record<number, number[] | undefined>} notes The pencil marks of the cells that have any.
 * @property {Mode} mode
 */

/** @typedef {{index: number, text: string, isGiven: boolean, notes: number[]}} Cell */
/** @typedef {State | Cell} Step What Undo or Redo puts in place. */

/** The most steps that are kept, and the most of those that hold a whole grid. */
const MOST_STEPS = 1000;
const MOST_GRIDS = 20;

/**
 * @param {Shape} shape
 * @returns {State}
 */
export const blank = (shape) => ({ shape, cells: Array(shape.size ** 2).fill(''), givens: [], notes: {}, mode: 'givens' });

export class Sheet {
  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    /** It fires `follow` for any change by another tab. */
    this.kept = new Kept('sudoku', blank({ size: 9, boxes: null, diagonals: false }), lifetime);
  }

  /** @returns {State} */
  get state() {
    const state = this.kept.value;
    if (state.mode) return state;
    // One that was stored with no mode and no givens was typed in.
    if (state.givens.length > 0) return { ...state, notes: {}, mode: 'answers' };
    return { ...state, notes: {}, mode: 'givens', givens: [...state.cells.keys()].filter((index) => state.cells[index]) };
  }

  /** @param {number} index */
  cell(index) {
    const { cells, givens, notes } = this.state;
    return { index, text: cells[index], isGiven: givens.includes(index), notes: notes[index] ?? [] };
  }

  /** @param {Mode} mode */
  set mode(mode) {
    this.kept.value = { ...this.state, mode };
  }

  /** @param {'past' | 'undone'} pile */
  steps(pile) {
    return recall(`sudoku:${pile}`, /** @type {Step[]} */ ([]));
  }

  /** @param {Step} step */
  change(step) {
    keep('sudoku:undone', null);
    this.#take(step, 'past');
  }

  /** @param {'past' | 'undone'} pile */
  retrace(pile) {
    const steps = this.steps(pile);
    const step = steps.pop();
    if (!step) return;
    keep(`sudoku:${pile}`, steps);
    this.#take(step, pile === 'past' ? 'undone' : 'past');
  }

  /**
   * Takes a step, and puts the way back on a pile.
   * @param {Step} step
   * @param {'past' | 'undone'} pile
   */
  #take(step, pile) {
    const state = this.state;
    const steps = [...this.steps(pile), 'index' in step ? this.cell(step.index) : state].slice(-MOST_STEPS);
    const grids = [...steps.keys()].filter((index) => 'cells' in steps[index]);
    keep(`sudoku:${pile}`, steps.slice((grids.at(-MOST_GRIDS - 1) ?? -1) + 1));
    this.kept.value = 'index' in step ? withCell(state, step) : step;
  }
}

/**
 * @param {State} state
 * @param {Cell} cell
 * @returns {State}
 */
const withCell = (state, { index, text, isGiven, notes }) => ({
  ...state,
  cells: state.cells.with(index, text),
  givens: [...state.givens.filter((given) => given !== index), ...(isGiven ? [index] : [])],
  notes: { ...state.notes, [index]: notes.length > 0 ? notes : undefined },
});
