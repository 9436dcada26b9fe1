// All that comes of running, checking or explaining a program.
/** @import { Problem, RunEvent } from '../protocol.js' */
/** @import { Listener } from '../api.js' */
/** @import { Source } from '../sources.js' */

import { Lane, isStop } from '../api.js';
import { button, counted, element, fill, form, row } from '../dom.js';
import { Status } from '../frame.js';
import { editedRules } from '../sources.js';
import { Answers } from './answers.js';
import { QueryBox } from './query.js';
import { report } from './report.js';
import { Terminal } from './terminal.js';

/** How many answers a table asks for at a time. */
const TABLEFUL = 100;

/** At a prompt these hold for the queries that follow, but here each query has an engine of its own. */
const TRACE_SWITCH = /^\s*(trace|notrace|nodebug)\s*\.?\s*$/;

export class Console {
  /** @type {HTMLInputElement} */
  #asTable = element('input', { type: 'checkbox', change: () => this.#answers.layOut(this.#asTable.checked) });
  #traces = element('input', { type: 'checkbox' });
  #run = element('button', { class: 'primary' }, 'Run');
  #stop = button('Stop', () => {
    this.halt();
    this.query.box.focus();
  }, { disabled: true });
  #next = row();
  #status = new Status();
  #terminal = new Terminal();
  #answers = new Answers();
  #findings = element('div', { class: 'findings', tabindex: 0 });
  #results = element('div', { class: 'results', role: 'region', 'aria-label': 'Results' });
  #progress = element('p', { class: 'progress code' });
  #outdated = element('p', { class: 'aside outdated', hidden: true }, 'The program has changed since this run began.');
  #ending = element('div', { class: 'ending' }, this.#progress, this.#outdated, this.#status.root, this.#next);
  /** The texts that the last run was given. @type {string[] | null} */
  #ran = null;
  /** How many answers had been shown when more were last asked for. */
  #seen = 0;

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
    this.query = new QueryBox(source, () => this.run());
    this.root = element('div', { class: 'console' },
      form(() => this.run(),
        this.query.parts,
        row(
          this.#run,
          this.#stop,
          button('Why', () => this.#why(), { title: 'Explain why the query succeeds or fails' }),
          button('Check', () => this.#check(), { title: 'Look for faults, and try the laws' }),
          element('label', { class: 'check' }, this.#asTable, 'Table'),
          !source.isCosmos && element('label', { class: 'check', title: 'Show each step of a query' }, this.#traces, 'Trace'))),
      this.#results, this.#ending);
    this.query.box.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || !event.shiftKey) return;
      event.preventDefault();
      this.#next.querySelector('button')?.click();
    });
    // The words stay, since they may say how to mend the query, but no longer as a verdict on it.
    this.query.box.addEventListener('input', () => this.#status.root.dataset.tone === 'bad' && (this.#status.root.dataset.tone = 'past'));
    addEventListener('storage', () => this.noticeEdit(), { signal: lifetime });
    this.#invite();
  }

  #invite() {
    this.#status.say('plain', 'Run a query. With none, Run starts the program.');
  }

  get #texts() {
    return [this.source, ...editedRules()].map(({ text }) => text);
  }

  get #isOutdated() {
    const [ran, texts] = [this.#ran, this.#texts];
    return ran !== null && (ran.length !== texts.length || ran.some((text, index) => text !== texts[index]));
  }

  /** Withdraws what was said of the program as it was. A run that is busy goes on, since it may have taken long. */
  noticeEdit() {
    const isOutdated = this.#isOutdated;
    const isBusy = !this.#stop.disabled && !this.#next.firstChild;
    if (isOutdated && !isBusy) {
      this.halt();
      this.#progress.replaceChildren();
      this.#invite();
    }
    this.#markOutdated(isOutdated && (isBusy || this.#results.textContent !== ''));
  }

  /** @param {boolean} isOutdated */
  #markOutdated(isOutdated) {
    this.#outdated.hidden = !isOutdated;
    this.#results.classList.toggle('past', isOutdated);
  }

  run() {
    const [program, { goal }] = [this.source.program, this.query];
    const [, word] = (!this.source.isCosmos && TRACE_SWITCH.exec(goal)) || [];
    this.#perform(async (listener) => {
      if (word) {
        this.#traces.checked = word === 'trace';
        return this.#status.say('plain', word === 'trace' ? 'Trace is on: the next query shows its steps.' : 'Trace is off.');
      }
      if (!goal.trim()) {
        const { main } = await this.lane.run('start', { program }, listener);
        return this.#status.say('good', main || this.source.isCosmos ? 'The program has run.' : 'The directives have run.');
      }
      await this.lane.run('query', { program, goal, answers: this.#asTable.checked ? TABLEFUL : 1, trace: this.#traces.checked }, listener);
      const { count } = this.#answers;
      if (count === 0) this.#status.say('bad', 'No answer. Why may tell you the reason.');
      else this.#status.say('good', `${counted(count, 'answer')}, and no more.`);
    });
  }

  #check() {
    this.#perform(async (listener) => {
      let warnings = 0;
      await this.lane.run('check', { program: this.source.program }, (event, reply) => {
        if (event.event === 'problems') warnings = event.problems.length;
        listener(event, reply);
      });
      const faults = `The text has ${warnings > 0 ? counted(warnings, 'warning') : 'no warnings'}.`;
      const [laws, broken] = ['.report', '[data-verdict=broken]'].map((kind) => this.#findings.querySelectorAll(kind).length);
      if (laws === 0) this.#status.say('plain', `${faults} It has no laws to try: state one as a fact law(Name, Given, Claim).`);
      else this.#status.say(broken > 0 ? 'bad' : 'good', `${counted(laws, 'law')} tried, ${broken || 'none'} broken. ${faults}`);
    });
  }

  #why() {
    this.#perform(async (listener) => {
      const { goal } = this.query;
      if (!goal.trim()) throw new Error('write the query that Why should explain');
      const reason = await this.lane.run('why', { program: this.source.program, goal }, listener);
      this.#findings.append(report(reason, this.places));
      this.#status.say('plain', 'Explained above.', this.source.isCosmos && ' Its goals are written as in Prolog.');
    });
  }

  /** @param {(listener: Listener) => Promise<void>} work */
  async #perform(work) {
    this.query.remember();
    this.lane.stop();
    [this.#answers, this.#terminal, this.#ran] = [new Answers(), new Terminal(), this.#texts];
    this.#answers.layOut(this.#asTable.checked);
    this.#markOutdated(false);
    fill(this.#findings, this.#answers.root);
    fill(this.#results, this.#terminal.output, this.#terminal.prompt, this.#findings);
    this.#askedForMore();
    try {
      await work((event, reply) => this.#hear(event, reply));
      this.#progress.replaceChildren();
    } catch (error) {
      // Whoever stopped it has already said what comes next.
      if (isStop(error)) return;
      this.#status.fail(error);
    }
    this.#rest();
    // Next or the prompt had the focus, and has gone.
    if (this.#isFocusAdrift) this.#run.focus({ preventScroll: true });
    this.#reveal();
  }

  get #isFocusAdrift() {
    return document.activeElement === document.body || this.#terminal.prompt.contains(document.activeElement);
  }

  /**
   * @param {RunEvent} event
   * @param {Parameters<Listener>[1]} reply
   */
  #hear(event, reply) {
    /** @param {unknown} value */
    const resume = (value) => reply(value).catch((error) => {
      if (isStop(error)) return;
      this.halt();
      this.#status.fail(error);
    });
    if (event.event === 'output') {
      const isFirst = !this.#terminal.output.firstChild;
      this.#terminal.print(event.text);
      if (isFirst) this.#reveal();
    } else if (event.event === 'problems') {
      if (!this.#isOutdated) this.onProblems(event.problems);
    } else if (event.event === 'progress') {
      this.#progress.textContent = event.value;
    } else if (event.event === 'answer') {
      this.#progress.replaceChildren();
      this.#answers.add(event);
    } else if (event.event === 'report') {
      this.#findings.append(report(event.text, { ...this.places, verdict: event.verdict }));
    } else if (event.event === 'reading') {
      this.#status.say('plain', 'The program waits for input.', !this.source.isCosmos && ' A term for `read/1` ends with a full stop.');
      this.#terminal.read((line) => {
        this.#status.say('busy', 'Running…');
        resume(line);
      });
      this.#reveal();
    } else if (event.event === 'waiting') {
      this.#offerMore(resume);
    }
  }

  /** @param {(count: number) => void} resume */
  #offerMore(resume) {
    const hadFocus = this.#isFocusAdrift;
    this.#terminal.close();
    this.#status.say('plain', `${counted(this.#answers.count, 'answer')} so far.`);
    fill(this.#next, [1, 10, TABLEFUL].map((count) => button(count === 1 ? 'Next' : `Next ${count}`, () => {
      this.#askedForMore();
      resume(count);
    })));
    if (hadFocus) this.#next.querySelector('button')?.focus({ preventScroll: true });
    this.noticeEdit();
    this.#reveal();
  }

  /** Brings the first new answer into view, and the line that says how the run stands. */
  #reveal() {
    if (this.#isOutdated) return;
    const first = this.#seen > 0 ? this.#answers.entry(this.#seen) : null;
    if (first) this.#findings.scrollTop += first.getBoundingClientRect().top - this.#findings.getBoundingClientRect().top;
    for (const part of [this.#results, this.#ending]) part.scrollIntoView({ block: 'nearest' });
  }

  #askedForMore() {
    this.#seen = this.#answers.count;
    this.#status.say('busy', 'Running…');
    this.#progress.replaceChildren();
    this.#next.replaceChildren();
    this.#stop.disabled = false;
  }

  #rest() {
    this.#terminal.close();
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
