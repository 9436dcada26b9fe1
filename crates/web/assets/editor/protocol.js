// The editor's jobs. Only the type checker reads this file.
/** @import { Program } from '../protocol.js' */

/**
 * Each job's fields, and what it ends with.
 * @typedef {object} Jobs
 * @property {[{program: Program}, {game: boolean, genre: boolean}]} inspect
 * @property {[{program: Program}, {main: boolean}]} start
 * @property {[{program: Program, goal: string, answers: number, trace: boolean}, null]} query
 * @property {[{cosmos: boolean}, [name: string, arity: number][]]} names
 * @property {[{program: Program}, null]} check
 * @property {[{program: Program, goal: string}, string]} why
 */

export {};
