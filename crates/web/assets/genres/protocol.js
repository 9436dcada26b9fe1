// The jobs of the page of grid puzzles. Only the type checker reads this file.
/** @import { Program } from '../protocol.js' */

/**
 * @typedef {object} Jobs
 * @property {[{program: Program}, [string, string] | null]} genre_open
 */

export {};
