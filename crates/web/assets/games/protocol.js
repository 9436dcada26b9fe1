// The jobs of a game. Only the type checker reads this file.
/** @import { Program } from '../protocol.js' */

/** @typedef {{name: string, glyph: string, colour: string | null}} Piece */
/** @typedef {{column: number, row: number, piece: Piece | null, changed: boolean, mark: string | null}} Cell */
/** @typedef {{name: string, cards: (Piece | null)[]}} Hand A card that is `null` lies face down. */
/** @typedef {{from?: string, to?: string, column?: number, key?: string}} Gesture A place is `column-row`, or `card-hand-index`. */
/** @typedef {{move: string, text: string, label: Piece | null, gestures: Gesture[]}} Choice */
/** @typedef {{program: Program, seed: number, moves: string[]}} Game */

/**
 * @typedef {object} Layout
 * @property {string} style
 * @property {(string | null)[]} columns The label of each.
 * @property {(string | null)[]} rows
 * @property {Cell[]} cells By rows.
 * @property {number[][]} lines The column and row of one end, and then of the other.
 * @property {Record<string, Piece | undefined>} borders Whose each edge is.
 */

/**
 * All that it shows is from the view of one side.
 * @typedef {object} Position
 * @property {Layout | null} board
 * @property {Hand[]} hands
 * @property {string | null} text The state, if there is no board or hand.
 * @property {string | null} confidant The side that must have the page to itself.
 * @property {string[]} excluded Those who must then look away.
 * @property {boolean} covered That side has yet to say that it is ready, and nothing of the game is given.
 * @property {string[]} choice_kept_from Those who may see the position, but not the move that is chosen.
 * @property {string | null} caption
 * @property {string | null} turn
 * @property {string | null} ending
 * @property {string[]} losers
 * @property {{side: string, text: string}[]} played The latest moves.
 * @property {number} unlisted How many came before those.
 * @property {number} unlisted_rounds How many of them the first side made.
 * @property {Choice[]} choices
 * @property {string[]} sides
 * @property {string[]} strategies The computer's ways to play.
 * @property {boolean} explorable
 * @property {string | null} warning A likely slip in the rules.
 */

/** @typedef {{people: boolean[], alone: string | null, listed_from: number | null} | {adviser: string}} Question */
/** @typedef {{move: string, forecast: string | null, caveat: string | null}} Advice */
/** @typedef {{verdict: string[], charts: string, warnings: string[]}} Report The charts are SVG. */

/**
 * Each job's fields, and what it ends with.
 * @typedef {object} Jobs
 * @property {[Game & Question & {stays?: boolean}, Position | Advice]} position
 * @property {[{program: Program, players: string[], games: number | null, seed: number}, Report]} balance
 * @property {[{program: Program}, (Piece & {moves: [string, string][]})[]]} reach
 */

export {};
