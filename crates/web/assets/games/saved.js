// A game as the browser keeps it: a seed and the moves. All tabs show the same one.
// Each full page of moves has a key of its own, so that a move writes no more in a long game than in a short one.

import { randomSeed } from '../api.js';
import { Kept, keep, recall } from '../storage.js';

const MOVES_A_PAGE = 100;
/** How many games New game puts away before the oldest is forgotten. */
const MOST_SHELVED = 10;

/**
 * @typedef {object} Head
 * @property {number} seed
 * @property {string[]} moves Those after the full pages.
 * @property {number} [pages]
 * @property {number} [folder] What its pages are stored under, where another game may have its seed.
 * @property {number} [edition] It changes when a full page is taken back, so that other tabs read them again.
 * @property {boolean} [isPaused] A game with no person in it is waiting for Carry on.
 */

/** @typedef {{seed: number, moves: string[]}} Played */

/** @param {Head} head */
const hasBegun = ({ moves, pages }) => moves.length > 0 || Boolean(pages);

export class SavedGame {
  /** The full pages that have been read, and what they belong to. @type {{stamp: string, pages: string[][]}} */
  #read = { stamp: '', pages: [] };

  /**
   * @param {string} id
   * @param {AbortSignal} lifetime
   */
  constructor(id, lifetime) {
    this.id = id;
    /** It fires `follow` for any change by another tab. */
    this.kept = new Kept(`game:${id}`, /** @type {Head | null} */ (null), lifetime);
  }

  get #head() {
    return (this.kept.value ??= { seed: randomSeed(), moves: [] });
  }

  /** The games that were put away, the latest last. */
  get #shelf() {
    return recall(`shelved:${this.id}`, /** @type {Head[]} */ ([]));
  }

  get hasPrevious() {
    return this.#shelf.length > 0;
  }

  get isPaused() {
    return this.#head.isPaused ?? false;
  }

  set isPaused(isPaused) {
    this.kept.value = { ...this.#head, isPaused };
  }

  get game() {
    return this.#played(this.#head);
  }

  /** The games that have begun, the latest last. */
  get all() {
    return [...this.#shelf, this.kept.value].filter((head) => head !== null).filter(hasBegun).map((head) => this.#played(head));
  }

  /**
   * Puts games from elsewhere behind those that are here. With no game begun, the last is shown.
   * @param {Played[]} games
   */
  add(games) {
    const known = new Set(this.all.map((game) => JSON.stringify(game)));
    /** @type {Head[]} */
    const added = games.filter(({ seed, moves }) => !known.has(JSON.stringify({ seed, moves })))
      .map(({ seed, moves }) => ({ seed, moves, folder: randomSeed(), isPaused: true }));
    if (added.length === 0) return;
    if (!hasBegun(this.#head)) this.kept.value = added.pop() ?? null;
    keep(`shelved:${this.id}`, [...added, ...this.#shelf]);
  }

  /**
   * @param {Head} head
   * @returns {Played}
   */
  #played(head) {
    const { seed, moves, pages = 0, edition } = head;
    const stamp = `${this.#pageKey(head, 0)} ${edition}`;
    if (stamp !== this.#read.stamp) this.#read = { stamp, pages: [] };
    const read = this.#read.pages;
    while (read.length < pages) read.push(recall(this.#pageKey(head, read.length), []));
    return { seed, moves: /** @type {string[]} */ ([]).concat(...read.slice(0, pages), moves) };
  }

  /**
   * Keeps the first `count` moves, and adds some.
   * @param {number} count
   * @param {...string} added
   */
  write(count, ...added) {
    const [head, moves] = [this.#head, this.game.moves.slice(0, count).concat(added)];
    let pages = Math.min(head.pages ?? 0, Math.floor(count / MOVES_A_PAGE));
    const edition = pages < (head.pages ?? 0) ? randomSeed() : head.edition;
    const next = () => moves.slice(pages * MOVES_A_PAGE, (pages + 1) * MOVES_A_PAGE);
    while (next().length === MOVES_A_PAGE && keep(this.#pageKey(head, pages), next())) pages += 1;
    this.kept.value = { ...head, pages, edition, moves: moves.slice(pages * MOVES_A_PAGE) };
    this.#forgetPages(head, pages);
  }

  /** Starts another game, and puts this one away. */
  renew() {
    const shelf = [...this.#shelf, ...[this.#head].filter(hasBegun)];
    keep(`shelved:${this.id}`, shelf.slice(-MOST_SHELVED));
    for (const old of shelf.slice(0, -MOST_SHELVED)) this.#forgetPages(old, 0);
    this.kept.value = { seed: randomSeed(), moves: [] };
  }

  /** Brings back the game that was last put away. This one goes behind the others, so each comes round in turn. */
  bringBack() {
    const [head, shelf] = [this.#head, this.#shelf];
    const previous = shelf.pop();
    if (!previous) return;
    keep(`shelved:${this.id}`, hasBegun(head) ? [head, ...shelf] : shelf);
    this.kept.value = previous;
  }

  /**
   * @param {Head} head
   * @param {number} page
   */
  #pageKey({ seed, folder = seed }, page) {
    return `moves:${this.id}:${folder}:${page}`;
  }

  /**
   * @param {Head} head
   * @param {number} first
   */
  #forgetPages(head, first) {
    for (let page = first; page < (head.pages ?? 0); page += 1) keep(this.#pageKey(head, page), null);
  }
}
