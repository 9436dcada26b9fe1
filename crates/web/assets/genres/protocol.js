// The jobs of the page of grid puzzles. Only the type checker reads this file.
/** @import { Program } from '../protocol.js' */

/** A cell, or with halves a point between cells. Row 0 is the margin above the grid. @typedef {{row: number, column: number}} Point */
/** The row and column of two cells: one cell twice, those of a side or a link, or an area's corners. @typedef {number[]} Place */
/** @typedef {{kind: string, place: Place, value: number}} Mark */
/** @typedef {{rows: number, columns: number, parameter: number | null}} Size */
/** @typedef {Size & {clues: [number, number, string][], regions: number[]}} Grid */

/**
 * An SVG path or text, in hundredths of a cell.
 * @typedef {object} Shape
 * @property {number} layer
 * @property {[string, string][]} attributes
 * @property {string | null} [text]
 * @property {Point | null} [cell] Shading there turns it white.
 */

/**
 * The answers that differ only in their place.
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} noun
 * @property {string} look
 * @property {'cell' | 'side' | 'link' | 'area'} sort
 * @property {number} low
 * @property {number} high
 * @property {Place[]} places
 * @property {Record<string, {shapes: Shape[], dark: boolean} | undefined>} stamps How a value looks at r0c0, by
 *   `down,across,value`. A power of ten stands for all numbers of its length.
 */

/**
 * A way to type a clue.
 * @typedef {object} Spelling
 * @property {string} zone `cell`, or a margin such as `top`.
 * @property {(string | null)[]} parts `null` is a number.
 * @property {[number, number][]} ranges
 * @property {boolean} list
 * @property {boolean} usual
 * @property {Shape[]} shapes
 */

/** @typedef {{title: string, summary: string, parameter: string | null, regions: boolean, size: Size}} Genre */

/**
 * A puzzle under the rules as they are.
 * @typedef {object} Layout
 * @property {{first: Point, last: Point, shapes: Shape[]}} scene
 * @property {Kind[]} kinds
 * @property {Spelling[]} spellings
 * @property {string[]} rules
 * @property {Shape[]} point
 * @property {Shape[]} cross
 * @property {Shape[][]} sides A line to the right of r0c0, and one below it.
 * @property {Shape[][]} walls The same, as the borders of regions.
 * @property {number | null} parameter
 * @property {string} text
 * @property {string | null} address
 */

/**
 * @typedef {object} Verdict
 * @property {'solved' | 'unfinished' | 'sound' | 'broken' | 'slipped' | 'dead_end' | 'hint' | 'stuck' | 'unexplained' | 'solution'
 *   | 'none' | 'one' | 'several' | 'unknown'} verdict
 * @property {Mark[]} [marks]
 * @property {Point[]} [cells]
 * @property {string[]} [rules]
 * @property {boolean} [together] The rules are broken as a set, and not each.
 * @property {boolean} [partial] More may be forced than the marks.
 * @property {{conclusion: string, reasons: string[]}[]} [steps]
 */

/** @typedef {'size' | 'finished' | 'check' | 'hint' | 'solution'} Question */
/** @typedef {{grid: Grid, title: string | null, more?: boolean}} Found */
/** What `genre_open` tells on its way. @typedef {{genre?: Genre, board?: Layout, survey?: Verdict}} Opening */

/**
 * @typedef {object} Jobs
 * @property {[{program: Program, grid: Grid | null, setting: boolean}, Verdict]} genre_open
 * @property {[{program: Program, text: string, others: Program[]}, Found | {other: string}]} genre_read
 * @property {[{program: Program, size: Size, level: string | null, seed: number}, Found]} genre_make
 * @property {[{program: Program, grid: Grid, marks: Mark[], question: Question}, Verdict]} genre_ask
 */

export {};
