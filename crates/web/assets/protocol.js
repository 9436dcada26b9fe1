// What the server sends. `src/protocol.rs` and `src/worker` are the other side. Only the type checker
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
 *   | {event: 'waiting'}
 *   | {event: 'report', verdict: string, text: string}
 *   | {event: 'done', value: any}
 *   | {event: 'failed', message: string}} RunEvent
 */

/** @typedef {[number, number]} Boxes */
/** @typedef {{clash: number[], minimal: boolean}} Clash */
/** @typedef {{sum: number, cells: number[]}} Cage */
/** @typedef {{size: number, boxes: Boxes | null, diagonals: boolean, jigsaw?: number[] | null, cages?: Cage[]}} Shape */
/** @typedef {{grid: number[][], shape: Shape, renumbered?: boolean, more?: boolean}} Sudoku */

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

/**
 * @typedef {object} Island
 * @property {string[]} people
 * @property {string[]} roles The words for those who tell the truth, who lie, and perhaps who do either.
 * @property {string[]} facts
 * @property {string[]} passed_over
 * @property {[string, string][]} readings Each sentence, and what it was taken to mean.
 * @property {{roles: number[], facts: (boolean | null)[]}[]} solutions
 * @property {boolean} complete
 * @property {{depth: number, text: string}[] | null} proof
 */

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
 * @property {{side: string, text: string}[]} played
 * @property {Choice[]} choices
 * @property {string[]} sides
 * @property {string[]} strategies The computer's ways to play.
 * @property {boolean} explorable
 */

/**
 * Each job's fields, and what it ends with.
 * @typedef {object} Jobs
 * @property {[{text: string}, Sudoku]} sudoku_read
 * @property {[{shape: Shape, level: string, seed: number}, Sudoku]} sudoku_make
 * @property {[Sheet, {boxes: Boxes | null, invalid: number[], repeated: number[], solved: boolean}]} sudoku_review
 * @property {[Sheet, {solution: number[][], unique: boolean} | Clash]} sudoku_solve
 * @property {[Sheet, {steps: Step[]} | Clash]} sudoku_hint
 * @property {[{text: string}, Island]} knights
 * @property {[{seed: number}, number[]]} deal
 * @property {[{hand: string, text: string}, {right: boolean, remark: string}]} attempt
 * @property {[{hand: string}, {solutions: string[], complete: boolean}]} solutions
 * @property {[Game & {people: boolean[], alone: string | null}, Position]} position
 * @property {[{game: Game, player: string}, {move: string, forecast: string | null}]} advice
 * @property {[{program: Program}, (Piece & {moves: [string, string][]})[]]} reach
 * @property {[{program: Program}, {game: boolean}]} inspect
 * @property {[{program: Program}, {main: boolean}]} start
 * @property {[{program: Program, goal: string, answers: number}, null]} query
 * @property {[{program: Program}, null]} check
 * @property {[{program: Program, goal: string}, string]} why
 */

/** @typedef {{shape: Shape, cells: string[]}} Sheet */

export {};
