// A genre's puzzle, to play or to set. It knows no genre: the worker says what the rules declare and what marks come to.
//
// What is shown follows from the kept work. Each change to that drops the last verdict, and asks again.
/** @import { Found, Genre, Layout, Opening, Question, Size, Verdict } from './protocol.js' */
/** @import { Source } from '../sources.js' */

import { Lane, isStop, randomSeed } from '../api.js';
import { button, element, fill, row } from '../dom.js';
import { Status } from '../frame.js';
import { onShelf } from '../sources.js';
import { Board } from './board.js';
import { Exports, Order, Shelf, addressOf, fold, pasteBox } from './panels.js';
import { gridOf, marksOf, puzzleOf, sheetOf, withMarks, withoutMarks } from './sheet.js';
import { inWords } from './verdicts.js';
import { Work } from './work.js';

/** Milliseconds after a mark until the rules are asked whether it was the last. */
const PAUSE = 120;

/** What a player is told of a puzzle that is not a proper one. @type {Record<string, string | undefined>} */
const WARNINGS = { none: 'This puzzle has no solution.', several: 'This puzzle has several solutions. Any of them counts.' };

export class PuzzleView {
  /** @type {Genre | null} */
  #genre = null;
  /** The last that was drawn, and the puzzle and mode that it is of. @type {{layout: Layout, key: string, frame: string} | null} */
  #drawn = null;
  /** The puzzle and mode that were last sent to be opened. */
  #opened = '';
  /** The rules at the last refresh. @type {string | null} */
  #text = null;
  /** How many solutions the puzzle has. @type {Verdict | null} */
  #survey = null;
  #isSurveyed = false;
  /** What the player was last told of the marks as they are. @type {Verdict | null} */
  #verdict = null;
  /** What is being waited for, and can be stopped. @type {{label: string, lane: Lane} | null} */
  #task = null;
  /** @type {{error: unknown, retry: () => void} | null} */
  #failure = null;
  /** Why the puzzle could not be opened, which no mark changes. @type {unknown} */
  #fault = null;
  #remark = '';
  #timer = 0;
  /** What the status last said, so that it is not read out again, nor a button in it replaced under a finger. @type {unknown[]} */
  #told = [];

  #status = new Status();
  #title = element('h2');
  #summary = element('p');
  #warning = element('p', { class: 'notice' });
  #rules = element('ul');
  #board = new Board((patch) => (this.work.state.isSetting ? this.work.set(patch) : this.work.mark(patch)));
  #modes = [button('Player', () => this.work.setMode(false)), button('Setter', () => this.#startSetting())];
  #undo = button('Undo', () => this.work.travel('past'));
  #redo = button('Redo', () => this.work.travel('future'));
  #print = button('Print', () => print());
  #playing = row(
    button('Check', () => this.#ask('check', 'Checking…'), { class: 'primary' }),
    button('Hint', () => this.#ask('hint', 'Looking for a step…')),
    button('Reveal', () => this.#ask('solution', 'Solving…')),
    button('Restart', () => this.work.mark(withoutMarks(this.work.state.sheet))));
  #exports = new Exports();
  #shelf = new Shelf({ open: (sheet) => this.work.replace(sheet), forget: (sheet) => this.work.forget(sheet) });

  /**
   * @param {Source} source
   * @param {AbortSignal} lifetime
   */
  constructor(source, lifetime) {
    this.source = source;
    this.opening = new Lane(lifetime);
    this.asking = new Lane(lifetime);
    this.supplying = new Lane(lifetime);
    /** @type {Work} */
    this.work = new Work(source.id, lifetime, () => this.#changed());
    this.order = new Order(source.id, { generate: (size, level) => this.#generate(size, level), blank: (size) => this.#blank(size) });
    this.root = element('div', { class: 'genre' }, element('div', { class: 'split' },
      element('div', { class: 'stack' }, element('header', { class: 'puzzle-heading printed' }, this.#title, this.#summary), this.#warning, this.#board.root),
      element('div', { class: 'stack puzzle-side' },
        row(element('div', { class: 'segments', role: 'group', 'aria-label': 'Mode' }, this.#modes), this.#undo, this.#redo, this.#print),
        this.#playing,
        this.#status.root,
        this.#board.help,
        this.order.root,
        pasteBox((text) => this.read(text), () => this.#dismiss()),
        this.#exports.root,
        fold('The rules, as hints cite them', this.#rules),
        this.#shelf.root)));
    this.root.addEventListener('keydown', (event) => this.#onKey(event));
    addEventListener('paste', (event) => {
      const text = event.clipboardData?.getData('text');
      if (text && [document.body, this.#board.paper].some((place) => place === document.activeElement)) this.read(text);
    }, { signal: lifetime });
    lifetime.addEventListener('abort', () => clearTimeout(this.#timer));
    this.#render();
  }

  /** Asks the rules, as they are now, for the puzzle. */
  refresh() {
    if (this.#text === this.source.text && !this.#failure && !this.#fault) return;
    // A puzzle that is on its way was asked of the old rules.
    if (this.#task?.lane === this.supplying) this.#stop();
    [this.#text, this.#opened] = [this.source.text, ''];
    this.#changed();
  }

  /**
   * Opens a puzzle in any form that can be pasted, and says whether that could be done.
   * @param {string} text
   */
  read(text) {
    return this.#during('Reading…', this.supplying, async () => {
      const link = !/\s/.test(text.trim()) && /^.*(#puzzles\/.+)/.exec(text.trim())?.[1];
      if (link) return void (location.hash = link);
      const others = onShelf('genres').filter((other) => other !== this.source).map(({ program }) => program);
      const found = await this.supplying.run('genre_read', { program: this.source.program, text, others });
      if (!('other' in found)) return this.#take(found);
      // A link to the wrong genre leaves no entry, to which Back would return only to be sent on again.
      location[location.hash.includes('?puzzle=') ? 'replace' : 'assign'](addressOf(found.other, text));
    });
  }

  /**
   * @param {Size} size
   * @param {string | null} level
   */
  #generate(size, level) {
    this.#during('Making a puzzle…', this.supplying, async () => {
      this.#take(await this.supplying.run('genre_make', { program: this.source.program, size, level, seed: randomSeed() }));
    });
  }

  /** @param {Size} size */
  #blank(size) {
    this.#during('Drawing a grid…', this.supplying, async () => {
      const grid = { ...size, clues: [], regions: [] };
      // The rules may refuse the size, and the puzzle at hand should then stay.
      await this.supplying.run('genre_ask', { program: this.source.program, grid, marks: [], question: 'size' });
      this.work.replace(sheetOf(grid, null), true);
    });
  }

  #startSetting() {
    if (this.work.state.sheet.size || !this.#genre) this.work.setMode(true);
    else this.#blank(this.#genre.size);
  }

  /** @param {Found} found */
  #take({ grid, title, more }) {
    const shelved = JSON.stringify(this.work.state.earlier[0]);
    this.work.replace(sheetOf(grid, title));
    const [newest] = this.work.state.earlier;
    const isShelved = newest && JSON.stringify(newest) !== shelved;
    this.#remark = [more && 'This is the first of the puzzles in the text.', isShelved && 'The last one is kept under Earlier puzzles.'].filter(Boolean).join(' ');
  }

  /**
   * Runs a job that the user waits for, in place of any other.
   * @param {string} label
   * @param {Lane} lane
   * @param {() => Promise<void>} job
   */
  async #during(label, lane, job) {
    this.#task?.lane.stop();
    const task = { label, lane };
    [this.#task, this.#failure, this.#remark] = [task, null, ''];
    this.#render();
    let isDone = false;
    try {
      await job();
      isDone = true;
    } catch (error) {
      if (!isStop(error)) this.#failure = { error, retry: () => this.#during(label, lane, job) };
    }
    if (this.#task === task) this.#task = null;
    this.#render();
    if (this.#failure || this.#verdict) this.#status.root.scrollIntoView({ block: 'nearest' });
    return isDone;
  }

  #stop() {
    this.#task?.lane.stop();
    this.#task = null;
    this.#render();
  }

  #dismiss() {
    this.#failure = null;
    this.#render();
  }

  /** What a drawing is of. Marks do not change it. */
  get #key() {
    const { sheet, isSetting } = this.work.state;
    return `${isSetting} ${puzzleOf(sheet)}`;
  }

  #changed() {
    this.asking.stop();
    if (this.#task?.lane === this.asking) this.#task = null;
    [this.#verdict, this.#failure, this.#remark] = [null, null, ''];
    if (this.#key !== this.#opened || this.#fault) this.#open();
    else this.#watchForEnd();
    this.#render();
  }

  async #open() {
    const { sheet, isSetting } = this.work.state;
    const key = (this.#opened = this.#key);
    [this.#survey, this.#isSurveyed, this.#fault] = [null, false, null];
    clearTimeout(this.#timer);
    try {
      this.#survey = await this.opening.run('genre_open', { program: this.source.program, grid: gridOf(sheet), setting: isSetting }, (event) => {
        if (event.event === 'progress') this.#hear(event.value, key);
      });
      this.#isSurveyed = true;
      if (!sheet.size && this.#genre && !this.#task && !this.#failure) this.#generate(this.#genre.size, null);
    } catch (error) {
      if (isStop(error)) return;
      this.#fault = error;
    }
    this.#render();
  }

  /**
   * @param {Opening} opening
   * @param {string} key
   */
  #hear({ genre, board: layout, survey }, key) {
    const { sheet, isSetting } = this.work.state;
    if (genre) this.order.show((this.#genre = genre));
    if (survey) this.#survey = survey;
    if (layout && this.#genre && key === this.#key) {
      this.#drawn = { layout, key, frame: JSON.stringify([isSetting, sheet.size]) };
      this.#board.open(this.#genre, layout, sheet, isSetting);
      fill(this.#rules, layout.rules.map((rule) => element('li', {}, rule)));
      this.#watchForEnd();
    }
    this.#render();
  }

  #watchForEnd() {
    clearTimeout(this.#timer);
    const { sheet, isSetting } = this.work.state;
    if (isSetting || Object.keys(withoutMarks(sheet)).length === 0) return;
    this.#timer = setTimeout(async () => {
      if (this.#task?.lane === this.asking || this.#verdict) return;
      try {
        const verdict = await this.#put('finished');
        if (verdict?.verdict === 'solved') this.#verdict = verdict;
      } catch (error) {
        if (!isStop(error)) this.#failure ??= { error, retry: () => this.#changed() };
      }
      this.#render();
    }, PAUSE);
  }

  /** @param {Question} question */
  async #put(question) {
    const { sheet } = this.work.state;
    const grid = gridOf(sheet);
    if (!grid || this.#drawn?.key !== this.#key) return null;
    return this.asking.run('genre_ask', { program: this.source.program, grid, marks: marksOf(sheet, this.#drawn.layout.kinds), question });
  }

  /**
   * @param {Question} question
   * @param {string} label
   */
  #ask(question, label) {
    this.#verdict = null;
    this.#during(label, this.asking, async () => {
      const verdict = await this.#put(question);
      if (verdict?.verdict !== 'solution') return void (this.#verdict = verdict);
      const isWritten = new Set(this.#drawn?.layout.kinds.filter(({ look }) => ['number', 'circle'].includes(look)).map(({ name }) => name));
      this.work.mark({ ...withoutMarks(this.work.state.sheet), ...withMarks(verdict.marks?.filter(({ kind, value }) => value !== 0 || isWritten.has(kind)) ?? []) });
      this.#watchForEnd();
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || (event.target instanceof Element && event.target.matches('input, textarea'))) return;
    event.preventDefault();
    this.work.travel(key === 'z' && !event.shiftKey ? 'past' : 'future');
  }

  #render() {
    const { sheet, isSetting, past, future, earlier } = this.work.state;
    const layout = this.#drawn?.key === this.#key ? this.#drawn.layout : null;
    // A setter goes on typing while the last clue is drawn.
    const isLive = Boolean(layout) || (isSetting && this.#drawn?.frame === JSON.stringify([isSetting, sheet.size]));
    this.#board.isStale = !isLive;
    if (isLive) this.#board.show(sheet, isSetting ? this.#survey : this.#verdict);
    if (this.#genre) {
      const { title, summary, parameter } = this.#genre;
      const setting = parameter && this.#drawn && `${parameter}: ${this.#drawn.layout.parameter}`;
      const about = sheet.size ? [`${sheet.size.columns}×${sheet.size.rows}`, setting, sheet.title].filter(Boolean) : [];
      fill(this.#title, title, ' ', element('small', {}, about.join(' · ')));
      fill(this.#summary, summary);
    }
    fill(this.#warning, !isSetting && WARNINGS[this.#survey?.verdict ?? '']);
    for (const [index, mode] of this.#modes.entries()) mode.ariaPressed = String(index === Number(isSetting));
    this.#playing.hidden = isSetting;
    for (const control of [...this.#playing.querySelectorAll('button'), this.#print]) control.disabled = !layout;
    this.#undo.disabled = past.length === 0;
    this.#redo.disabled = future.length === 0;
    this.#exports.show(layout, this.source.shelf === 'genres' ? this.source : null);
    this.#shelf.show(earlier.filter(({ id }) => id !== sheet.id));
    this.#tell(isSetting, Boolean(sheet.size));
  }

  /**
   * @param {boolean} isSetting
   * @param {boolean} hasPuzzle
   */
  #tell(isSetting, hasPuzzle) {
    const [status, verdict] = [this.#status, isSetting ? this.#survey : this.#verdict];
    const isWaiting = !this.#isSurveyed && (isSetting || this.#drawn?.key !== this.#key);
    const news = this.#task ? [this.#task] : [this.#failure, this.#fault, verdict, this.#remark, isWaiting, isSetting, hasPuzzle];
    if (news.length === this.#told.length && news.every((part, index) => part === this.#told[index])) return;
    this.#told = news;
    const hadFocus = status.root.contains(document.activeElement);
    const offer = (/** @type {string} */ label, /** @type {() => void} */ action) => status.root.firstElementChild?.append(row(button(label, action)));
    if (this.#task) {
      status.say('busy', element('p', {}, this.#task.label));
      offer('Stop', () => this.#stop());
    } else if (this.#failure || this.#fault) {
      status.fail(this.#failure?.error ?? this.#fault);
      offer('Try again', this.#failure?.retry ?? (() => this.refresh()));
    } else if (verdict && hasPuzzle) {
      const [tone, ...words] = inWords(verdict, !isWaiting);
      status.say(isWaiting ? 'busy' : tone, ...words, this.#remark && element('p', {}, this.#remark));
      if (verdict.verdict === 'hint') offer('Mark it', () => this.work.mark(withMarks(verdict.marks ?? [])));
    } else if (isWaiting) {
      status.say('busy', isSetting ? 'Counting the solutions…' : 'Asking the rules…');
    } else {
      status.say('plain', this.#remark || (hasPuzzle ? 'Your move.' : 'Generate a puzzle, paste one, or start a blank grid.'));
    }
    if (hadFocus) this.#board.paper.focus({ preventScroll: true });
  }
}
