// The puzzles and games in progress, as Download all carries them. Adding those of another address loses none that is here.
/** @import { Played } from './games/saved.js' */
/** @import { Sheet as Puzzle } from './genres/sheet.js' */
/** @import { State as Sudoku } from './sudoku/sheet.js' */

import { SavedGame } from './games/saved.js';
import { Work } from './genres/work.js';
import { keep, recall } from './storage.js';
import { Sheet } from './sudoku/sheet.js';

/** What has been played by one source's rules. @typedef {{games: Played[], puzzles: Puzzle[]}} Plays */
/** What belongs to a page, and to no source. @typedef {{sudoku: Sudoku | null, knights: string[]}} Pages */

/** A lifetime that is over, for stores that are used once and need not follow other tabs. */
const ONCE = AbortSignal.abort();

/** @param {string} id */
const storesOf = (id) => ({ games: new SavedGame(id, ONCE), puzzles: new Work(id, ONCE, () => {}) });

/**
 * @param {string} id
 * @returns {Plays}
 */
export function playsOf(id) {
  const { games, puzzles } = storesOf(id);
  return { games: games.all, puzzles: puzzles.all };
}

/**
 * @param {string} id
 * @param {Plays} plays
 */
export function addPlays(id, plays) {
  const { games, puzzles } = storesOf(id);
  games.add(plays.games);
  puzzles.add(plays.puzzles);
}

const knightsAside = () => recall('knights:aside', /** @type {string[]} */ ([]));

/** @returns {Pages} */
export function pages() {
  const sheet = new Sheet(ONCE);
  // The first step is the puzzle that a first visit makes.
  const isWorkedOn = sheet.steps('past').length > 1 && sheet.state.cells.some(Boolean);
  return { sudoku: isWorkedOn ? sheet.state : null, knights: [...knightsAside(), recall('knights', '')].filter(Boolean) };
}

/** @param {Pages} added */
export function addPages({ sudoku, knights }) {
  const [sheet, known] = [new Sheet(ONCE), pages().knights];
  if (sudoku && JSON.stringify(sudoku) !== JSON.stringify(sheet.state)) sheet.change(sudoku);
  keep('knights:aside', [...knightsAside(), ...knights.filter((text) => !known.includes(text))]);
}
