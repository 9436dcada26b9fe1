// The query box, with the queries that came before and those that the program's comments offer.
/** @import { Source } from '../sources.js' */

import { VERBATIM, button, element, field, fill, row } from '../dom.js';
import { keep, recall } from '../storage.js';
import { replaceRange } from '../undo.js';
import { Completion } from './completion.js';

/** How many earlier queries the arrow keys reach. */
const MOST_REMEMBERED = 50;

/** A query that a comment offers: `% ?- goal.` in Prolog, and `// > goal` in Cosmos. */
const SUGGESTION = /^(?:%[ \t]*\?- (.*)\.|\/\/[ \t]*> (.*))$/gm;

/** The latest first. */
const earlier = () => recall('queries', /** @type {string[]} */ ([]));

export class QueryBox {
  box = element('input', { class: 'code', ...VERBATIM });
  #suggestions = row();
  /** While the arrows go through earlier queries: those, after what was being typed, and the one shown. @type {{goals: string[], at: number} | null} */
  #browsing = null;

  /**
   * @param {Source} source
   * @param {() => void} run
   */
  constructor(source, run) {
    this.source = source;
    this.run = run;
    const completion = new Completion(this.box, source, () => this.box.getBoundingClientRect());
    this.parts = [field('Query', this.box), completion.root, this.#suggestions];
    this.box.placeholder = source.isCosmos ? 'x in [1,2,3]' : 'member(X, [a,b,c])';
    const suggested = this.suggest().at(0) ?? '';
    this.box.value = source.query ?? suggested;
    this.box.addEventListener('keydown', (event) => this.#onKey(event));
    this.box.addEventListener('input', () => {
      this.#browsing = null;
      source.query = this.box.value;
    });
  }

  /** Without the prompt, which comes along when a query is copied from a comment or a manual. */
  get goal() {
    return this.box.value.replace(/^\s*\?-/, '');
  }

  /** @param {string} goal */
  set(goal) {
    replaceRange(this.box, [0, this.box.value.length], goal);
  }

  /** Offers the queries in the program's comments. */
  suggest() {
    const goals = [...this.source.text.matchAll(SUGGESTION)].map((match) => match[1] ?? match[2]).slice(0, 4);
    fill(this.#suggestions, goals.map((goal) => button(goal, () => {
      this.set(goal);
      this.run();
    }, { class: 'chip code' })));
    return goals;
  }

  /** Adds it to the earlier ones. */
  remember() {
    this.#browsing = null;
    keep('queries', [...new Set([this.box.value, ...earlier()])].filter(Boolean).slice(0, MOST_REMEMBERED));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    const { goals, at } = this.#browsing ?? { goals: [...new Set([this.box.value, ...earlier()])], at: 0 };
    const next = Math.max(0, Math.min(goals.length - 1, at + (event.key === 'ArrowUp' ? 1 : -1)));
    this.set(goals[next]);
    this.#browsing = { goals, at: next };
  }
}
