// The jobs of the Sudoku page. Only the type checker reads this file.

/** @typedef {[number, number]} Boxes */
/** @typedef {{clash: number[], minimal: boolean, boxes: Boxes | null}} Clash With those boxes it has a solution. */
/** @typedef {{sum: number, cells: number[]}} Cage */
/** @typedef {{size: number, boxes: Boxes | null, diagonals: boolean, jigsaw?: number[] | null, cages?: Cage[]}} Shape */
/** @typedef {{grid: number[][], shape: Shape, renumbered?: boolean, more?: boolean, turned?: boolean}} Sudoku */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} conclusion
 * @property {string} reason
 * @property {number | null} value What it places, if it does more than rule values out.
 * @property {number[]} targets
 * @property {number[]} reasons
 * @property {number[]} groups
 */

/** @typedef {{shape: Shape, cells: string[]}} Sheet */

/**
 * Each job's fields, and what it ends with.
 * @typedef {object} Jobs
 * @property {[{text: string, diagonals: boolean}, Sudoku]} sudoku_read
 * @property {[{shape: Shape, level: string, seed: number}, Sudoku]} sudoku_make
 * @property {[Sheet & {edited: boolean}, {invalid: number[], repeated: number[], solved: boolean}]} sudoku_review
 * @property {[Sheet, {solution: number[][], unique: boolean} | Clash]} sudoku_solve
 * @property {[Sheet, {steps: Step[]} | Clash]} sudoku_hint
 */

export {};
