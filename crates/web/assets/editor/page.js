// The editor: a text on one side, and on the other its queries or, if it is a game, its board.
/** @import { Problem } from '../protocol.js' */
/** @import { Source } from '../sources.js' */

import { Lane, isStop } from '../api.js';
import { button, counted, element, fill } from '../dom.js';
import { messageOf } from '../frame.js';
import { Table } from '../games/table.js';
import { onShelf, sources } from '../sources.js';
import { keep, recall } from '../storage.js';
import { Code } from './code.js';
import { Console } from './console.js';
import { addressOf, fileBar } from './files.js';

/** Milliseconds without typing, after which the text is loaded. */
const PAUSE = 300;

/** More would make each keystroke slow, and the first are the ones to mend. */
const MOST_PROBLEMS = 100;

/** The page that follows the libraries whose names begin so. */
const PAGES = [['sudoku', '#sudoku', 'Sudoku'], ['knights', '#knights', 'Knights'], ['twenty_four', '#24', '24']];

/**
 * @param {AbortSignal} lifetime
 * @param {string} argument A source's id, and `?play` to start at its board.
 */
export function editorPage(lifetime, argument) {
  const source = sources.get(argument.replace(/\?play$/, '') || recall('source', '')) ?? sources.get('examples/queens.pl') ?? onShelf('examples')[0];
  keep('source', source.id);
  return new EditorPage(source, lifetime, argument.endsWith('?play')).root;
}

class EditorPage {
  #notice = element('p', { class: 'notice', role: 'status' });
  #problems = element('ul', { class: 'problems', 'aria-label': 'Problems', 'aria-live': 'polite' });
  #side = element('div', { class: 'side' });
  #play = button('Play', () => this.#seat(!this.#table), { class: 'primary', hidden: true });
  #revert = button('Revert', () => {
    this.source.putAside();
    this.code.replace(this.source.original);
  });
  #bringBack = button('Bring mine back', () => this.code.replace(this.source.aside));
  /** @type {{view: Table, visit: AbortController} | null} */
  #table = null;
  #timer = 0;
  /** What is wrong with the text itself, which stays marked beside what a run finds. @type {Problem[]} */
  #standing = [];

  /**
   * @param {Source} source
   * @param {AbortSignal} lifetime
   * @param {boolean} plays
   */
  constructor(source, lifetime, plays) {
    this.source = source;
    this.lifetime = lifetime;
    this.lane = new Lane(lifetime);
    this.code = new Code(source.text, source.isCosmos, (text) => {
      source.edit(text);
      this.#changed();
    });
    this.console = new Console(source, lifetime, (problems) => {
      const known = new Set(problems.map(({ drawn }) => drawn));
      this.#mark([...problems, ...this.#standing.filter(({ drawn }) => !known.has(drawn))]);
    }, (line) => this.code.select([line, 1, Infinity]));

    const bar = fileBar(source, (message) => fill(this.#notice, message));
    const [, href, title] = PAGES.find(([start]) => source.shelf === 'rules' && source.name.startsWith(start)) ?? [];
    bar.append(this.#revert, this.#bringBack, this.#play, href ? element('a', { class: 'button primary', href }, `Try it in ${title}`) : '');
    if (source.shelf === 'own') this.#revert.textContent = 'Clear';
    const keys = element('p', { id: 'code-keys', class: 'aside' }, 'Ctrl+Enter runs the query; in its box, Shift+Enter is Next and ↑ an earlier one. Tab indents; Esc and then Tab moves on.');
    this.root = element('div', { class: 'workbench' },
      element('h1', { class: 'unseen' }, 'Editor'),
      element('div', { class: 'desk' }, bar, this.#notice, this.code.root, this.#problems, keys),
      this.#side);
    this.root.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (this.#table) this.#seat(false);
      this.console.run();
    });
    source.addEventListener('follow', () => {
      this.code.set(source.text);
      this.#changed();
    }, { signal: lifetime });
    this.#seat(plays);
    this.#changed(0);
  }

  /** @param {boolean} plays */
  #seat(plays) {
    const hadFocus = this.#side.contains(document.activeElement);
    // The board takes the place of Stop, so nothing may go on running behind it.
    if (plays) this.console.halt();
    this.#table?.visit.abort();
    const visit = new AbortController();
    this.#table = plays ? { view: new Table(this.source, AbortSignal.any([visit.signal, this.lifetime])), visit } : null;
    this.#table?.view.refresh();
    this.#play.textContent = plays ? 'Queries' : 'Play';
    this.#play.hidden &&= !plays;
    history.replaceState(null, '', `#${addressOf(this.source.id)}${plays ? '?play' : ''}`);
    fill(this.#side, this.#table?.view.root ?? this.console.root);
    if (hadFocus) this.#side.querySelector('input')?.focus();
  }

  /** @param {number} delay */
  #changed(delay = PAUSE) {
    const { shelf, isEdited, isKept, trouble } = this.source;
    this.#standing = [];
    this.#revert.disabled = !isEdited;
    this.#bringBack.hidden = isEdited || !this.source.aside;
    fill(this.#notice, trouble
      || (!isKept && 'The browser has no room to keep this draft, so download it before you leave.')
      || (shelf === 'file' && isEdited && 'This draft differs from the file. Revert follows the file again.'));
    this.lane.stop();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#inspect(), delay);
  }

  async #inspect() {
    this.console.suggest();
    let hasError = false;
    try {
      const { game } = await this.lane.run('inspect', { program: this.source.program }, (event) => {
        if (event.event !== 'problems') return;
        hasError = event.problems.some(({ error }) => error);
        this.#standing = event.problems;
        this.#mark(event.problems);
      });
      this.#play.hidden = !game && !this.#table;
      // While the text has an error, the board stays as the last good rules drew it.
      this.#table?.view.refresh();
    } catch (error) {
      if (isStop(error) || hasError) return;
      const message = `while loading: ${messageOf(error)}`;
      this.#mark([{ error: false, message, drawn: message, span: null }]);
    }
  }

  /** @param {Problem[]} problems */
  #mark(problems) {
    this.code.mark(problems);
    const unlisted = problems.length - MOST_PROBLEMS;
    // Errors first, so that warnings cannot crowd them out.
    const listed = problems
      .toSorted((one, other) => Number(other.error) - Number(one.error) || (one.span?.[0] ?? 0) - (other.span?.[0] ?? 0))
      .slice(0, MOST_PROBLEMS);
    fill(this.#problems, listed.map(({ error, message, drawn, span }) =>
      element('li', { class: error ? 'error' : 'warning', title: drawn },
        element('strong', {}, error ? 'Error' : 'Warning'),
        span && button(`line ${span[0]}`, () => this.code.select(span), { class: 'link' }),
        element('span', {}, message))),
    unlisted > 0 && element('li', {}, `And ${counted(unlisted, 'more problem')}.`));
  }
}
