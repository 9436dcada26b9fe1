// What the server sends. `src/protocol` and `src/worker` are the other side. Only the type checker
// reads this file.

/**
 * @typedef {object} Decoded
 * @property {string} text
 * @property {string | null} undecoded The encoding, if some bytes were not valid in it.
 */

/**
 * @typedef {object} Catalog
 * @property {[string, string][]} rules Each library's name and text.
 * @property {[string, string][]} starters Each example's file name and text.
 * @property {string[]} games
 * @property {[string, string][]} genres Each genre's name and text.
 * @property {boolean} follows
 */

/** @typedef {{name: string, text: string, library: boolean}} Program */
/** @typedef {{error: boolean, message: string, drawn: string, span: [number, number, number] | null}} Problem */
/** @typedef {{name: string, text: string, grid: string[][] | null}} Binding */
/** @typedef {{bindings: Binding[], residuals: string[]}} Answer */

/**
 * @typedef {{event: 'output', text: string}
 *   | {event: 'problems', problems: Problem[]}
 *   | {event: 'answer'} & Answer
 *   | {event: 'progress', value: any}
 *   | {event: 'waiting', value: any}
 *   | {event: 'reading'}
 *   | {event: 'report', verdict: string, text: string}
 *   | {event: 'done', value: any}
 *   | {event: 'failed', message: string}} RunEvent
 */

/**
 * @typedef {import('./sudoku/protocol.js').Jobs
 *   & import('./puzzles/protocol.js').Jobs
 *   & import('./games/protocol.js').Jobs
 *   & import('./genres/protocol.js').Jobs
 *   & import('./editor/protocol.js').Jobs} Jobs
 */

export {};
