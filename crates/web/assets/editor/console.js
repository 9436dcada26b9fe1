// The query box, and all that comes of running, checking or explaining a program.
/** @import { Problem, RunEvent } from '../protocol.js' */
/** @import { Listener } from '../api.js' */
/** @import { Source } from '../sources.js' */

import { Lane, isStop } from '../api.js';
import { VERBATIM, button, counted, element, field, fill, form, row } from '../dom.js';
import { Status } from '../frame.js';
import { keep, recall } from '../storage.js';
import { Answers } from './answers.js';
import { report } from './report.js';

/** How many answers a table asks for at a time. */
const TABLEFUL = 100;

/** How many earlier queries the arrow keys reach. */
const MOST_REMEMBERED = 50;

/** A query that a comment offers: `% ?- goal.` in Prolog, and `// > goal` in Cosmos. */
const SUGGESTION = /^(?:%\s*\?- (.*)\.|\/\/\s*> (.*))$/gm;

export class Console {
  #goal = element('input', { class: 'code', ...VERBATIM });
  /** Earlier queries, the latest first. */
  #history = recall('queries', /** @type {string[]} */ ([]));
  /** While the arrows go through them: those, after what was being typed, and the one shown. @type {{goals: string[], at: number} | null} */
  #browsing = null;
  #suggestions = row();
  /** @type {HTMLInputElement} */
  #asTable = element('input', { type: 'checkbox', change: () => this.#answers.layOut(this.#asTable.checked) });
  #run = element('button', { class: 'primary' }, 'Run');
  #stop = button('Stop', () => {
    this.halt();
    this.#goal.focus();
  }, { disabled: true });
  #next = row();
  #status = new Status();
  #output = element('pre', { class: 'output', 'aria-label': 'Output', role: 'log' });
  #answers = new Answers();
  #results = element('div', { class: 'results', role: 'region', 'aria-label': 'Results', tabindex: 0 });

  /**
   * @param {Source} source
   * @param {AbortSignal} lifetime
   * @param {(problems: Problem[]) => void} onProblems
   * @param {(line: number) => void} visit Shows a line of the program.
   */
  constructor(source, lifetime, onProblems, visit) {
    this.source = source;
    this.onProblems = onProblems;
    this.places = { file: source.name, visit };
    this.lane = new Lane(lifetime);
    this.root = element('div', { class: 'console' },
      form(() => this.run(),
        field('Query', this.#goal),
        this.#suggestions,
        row(
          this.#run,
          this.#stop,
          button('Why', () => this.#why(), { title: 'Explain why the query succeeds or fails' }),
          button('Check', () => this.#check(), { title: 'Look for faults, and try the laws' }),
          element('label', { class: 'check' }, this.#asTable, 'Table'))),
      this.#results, this.#status.root, this.#next);
    this.#goal.addEventListener('keydown', (event) => this.#onKey(event));
    this.#goal.addEventListener('input', () => (this.#browsing = null));
    this.#goal.placeholder = source.isCosmos ? 'x in [1,2,3]' : 'member(X, [a,b,c])';
    this.#goal.value = recall(`goal:${source.id}`, this.suggest().at(0) ?? '');
    this.#status.say('plain', 'Run a query. With none, Run starts the program.');
  }

  /** Offers the queries in the program's comments. */
  suggest() {
    const goals = [...this.source.text.matchAll(SUGGESTION)].map((match) => match[1] ?? match[2]).slice(0, 4);
    fill(this.#suggestions, goals.map((goal) => button(goal, () => {
      this.#goal.value = goal;
      this.run();
    }, { class: 'chip code' })));
    return goals;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === 'Enter' && event.shiftKey) {
      this.#next.querySelector('button')?.click();
    } else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') {
      const { goals, at } = this.#browsing ?? { goals: [...new Set([this.#goal.value, ...this.#history])], at: 0 };
      this.#browsing = { goals, at: Math.max(0, Math.min(goals.length - 1, at + (event.key === 'ArrowUp' ? 1 : -1))) };
      this.#goal.value = goals[this.#browsing.at];
    } else {
      return;
    }
    event.preventDefault();
  }

  #remember() {
    this.#history = [...new Set([this.#goal.value, ...this.#history])].filter(Boolean).slice(0, MOST_REMEMBERED);
    this.#browsing = null;
    keep('queries', this.#history);
    keep(`goal:${this.source.id}`, this.#goal.value);
  }

  /** Without the prompt, which comes along when a query is copied from a comment or a manual. */
  get #query() {
    return this.#goal.value.replace(/^\s*\?-/, '');
  }

  run() {
    const [program, goal] = [this.source.program, this.#query];
    this.#perform(async (listener) => {
      if (!goal.trim()) {
        const { main } = await this.lane.run('start', { program }, listener);
        return this.#status.say('good', main || this.source.isCosmos ? 'The program has run.' : 'The directives have run.');
      }
      await this.lane.run('query', { program, goal, answers: this.#asTable.checked ? TABLEFUL : 1 }, listener);
      const { count } = this.#answers;
      if (count === 0) this.#status.say('bad', 'No answer. Why may tell you the reason.');
      else this.#status.say('good', `${counted(count, 'answer')}, and no more.`);
    });
  }

  #check() {
    this.#perform(async (listener) => {
      let warnings = 0;
      await this.lane.run('check', { program: this.source.program }, (event, more) => {
        if (event.event === 'problems') warnings = event.problems.length;
        listener(event, more);
      });
      const faults = `The text has ${warnings > 0 ? counted(warnings, 'warning') : 'no warnings'}.`;
      const [laws, broken] = ['.report', '[data-verdict=broken]'].map((kind) => this.#results.querySelectorAll(kind).length);
      if (laws === 0) this.#status.say('plain', `${faults} It has no laws to try: state one as a fact law(Name, Given, Claim).`);
      else this.#status.say(broken > 0 ? 'bad' : 'good', `${counted(laws, 'law')} tried, ${broken || 'none'} broken. ${faults}`);
    });
  }

  #why() {
    this.#perform(async (listener) => {
      if (!this.#query.trim()) throw new Error('write the query that Why should explain');
      const reason = await this.lane.run('why', { program: this.source.program, goal: this.#query }, listener);
      this.#results.append(report(reason, this.places));
      this.#status.say('plain', 'Explained above.', this.source.isCosmos && ' Its goals are written as in Prolog.');
    });
  }

  /** @param {(listener: Listener) => Promise<void>} work */
  async #perform(work) {
    this.#remember();
    this.lane.stop();
    this.#answers = new Answers();
    this.#answers.layOut(this.#asTable.checked);
    this.#output.replaceChildren();
    fill(this.#results, this.#output, this.#answers.root);
    this.#busy();
    try {
      await work((event, more) => this.#hear(event, more));
    } catch (error) {
      // Whoever stopped it has already said what comes next.
      if (isStop(error)) return;
      this.#status.fail(error);
    }
    this.#rest();
    // Next had the focus, and has gone.
    if (document.activeElement === document.body) this.#run.focus({ preventScroll: true });
  }

  /**
   * @param {RunEvent} event
   * @param {(answers: number) => Promise<unknown>} more
   */
  #hear(event, more) {
    if (event.event === 'output') this.#output.append(event.text);
    if (event.event === 'problems') this.onProblems(event.problems);
    if (event.event === 'answer') this.#answers.add(event);
    if (event.event === 'report') this.#results.append(report(event.text, { ...this.places, verdict: event.verdict }));
    if (event.event !== 'waiting') return;
    this.#status.say('plain', `${counted(this.#answers.count, 'answer')} so far.`);
    const hadFocus = this.#next.contains(document.activeElement) || document.activeElement === document.body;
    fill(this.#next, [1, 10, TABLEFUL].map((count) => button(count === 1 ? 'Next' : `Next ${count}`, () => {
      this.#busy();
      more(count).catch((error) => this.#status.fail(error));
    })));
    if (hadFocus) this.#next.querySelector('button')?.focus();
    if (!this.#asTable.checked) this.#results.scrollTop = this.#results.scrollHeight;
  }

  #busy() {
    this.#status.say('busy', 'Running…');
    this.#next.replaceChildren();
    this.#stop.disabled = false;
  }

  #rest() {
    this.#next.replaceChildren();
    this.#stop.disabled = true;
  }

  /** Stops what is running or waiting, if anything is. */
  halt() {
    if (this.#stop.disabled) return;
    this.lane.stop();
    this.#status.say('plain', 'Stopped.');
    this.#rest();
  }
}
