// Asks the rules about a game. One job keeps the game between questions, and is told only what has changed.
// The job holds one of the browser's few connections, so it is let go when unused, and started again unseen.
/** @import { Game, Question } from './protocol.js' */

import { Lane, isStop } from '../api.js';

/** Milliseconds that a job is kept with no question. */
const IDLE = 120_000;
/** Milliseconds to wait for an answer that is no longer wanted. That covers a search, and saves playing the game again. */
const GRACE = 1500;

/**
 * @typedef {object} Job
 * @property {Game} game As it was last told.
 * @property {((question: unknown) => Promise<unknown>) | null} reply There is none while it works.
 * @property {(answer: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

export class Referee {
  /** @type {Job | null} */
  #job = null;
  /** Settles when the last question has been answered. @type {Promise<unknown>} */
  #answered = Promise.resolve();
  #timer = 0;

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.lane = new Lane(lifetime);
    document.addEventListener('visibilitychange', () => document.hidden && this.#job?.reply && this.close(), { signal: lifetime });
  }

  close() {
    clearTimeout(this.#timer);
    this.#job = null;
    this.lane.stop();
  }

  /**
   * @param {Game} game Its program is compared by identity.
   * @param {Question} question
   * @param {AbortSignal} signal That the answer is no longer wanted.
   * @returns {Promise<any>}
   */
  async ask(game, question, signal) {
    const isKnown = () => this.#job?.game.program === game.program && this.#job.game.seed === game.seed;
    if (isKnown() && !this.#job?.reply) await Promise.race([this.#answered, new Promise((resolve) => setTimeout(resolve, GRACE))]);
    signal.throwIfAborted();
    clearTimeout(this.#timer);
    const answer = this.#job?.reply && isKnown() ? this.#resume(this.#job, game, question) : this.#start(game, question);
    this.#answered = answer.catch(() => {});
    return answer.finally(() => signal.throwIfAborted());
  }

  /**
   * @param {Game} game
   * @param {Question} question
   */
  #start(game, question) {
    return new Promise((resolve, reject) => {
      /** @type {Job} */
      const job = (this.#job = { game, reply: null, resolve, reject });
      let hasBegun = false;
      this.lane.run('position', { ...game, ...question, stays: true }, (event, reply) => {
        hasBegun = true;
        if (event.event !== 'waiting') return;
        job.reply = reply;
        // In a hidden tab it lasts only while computers play on.
        this.#timer = setTimeout(() => this.close(), document.hidden ? GRACE : IDLE);
        job.resolve(event.value);
      }).catch((error) => {
        if (this.#job !== job) return job.reject(error);
        this.#job = null;
        if (hasBegun || isStop(error)) return job.reject(error);
        // Other tabs may hold every job that can stay, and a game must not wait for them.
        job.resolve(this.lane.run('position', { ...game, ...question }));
      });
    });
  }

  /**
   * @param {Job} job
   * @param {Game} game
   * @param {Question} question
   */
  #resume(job, game, question) {
    const { reply, game: { moves: told } } = job;
    let kept = 0;
    while (kept < told.length && told[kept] === game.moves[kept]) kept += 1;
    return new Promise((resolve, reject) => {
      Object.assign(job, { game, reply: null, resolve, reject });
      reply?.({ ...question, kept, moves: game.moves.slice(kept) }).catch((error) => {
        if (this.#job !== job || job.resolve !== resolve || job.reply || isStop(error)) return;
        // The job is out of reach, but another can take its place.
        job.reject = () => {};
        resolve(this.#start(game, question));
      });
    });
  }
}
