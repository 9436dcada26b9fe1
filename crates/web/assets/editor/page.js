// The editor: a text on one side, and on the other its queries or, if it is a game or a genre of puzzle, its board.
/** @import { Problem } from '../protocol.js' */
/** @import { Source } from '../sources.js' */

import { Lane, isStop } from '../api.js';
import { button, element, fill, prose, row } from '../dom.js';
import { messageOf } from '../frame.js';
import { Table } from '../games/table.js';
import { PuzzleView } from '../genres/view.js';
import { addDraft, onShelf, sources } from '../sources.js';
import { keep, recall } from '../storage.js';
import { addressOf, greeting } from './address.js';
import { Code } from './code.js';
import { Completion } from './completion.js';
import { Console } from './console.js';
import { draftButtons, draftsShelf } from './drafts.js';
import { fileButtons, fileList } from './files.js';
import { Finder } from './find.js';
import { LINK, offerLink } from './link.js';
import { preview } from './preview.js';
import { problemItems } from './problems.js';

/** Milliseconds without typing, after which the text is loaded. */
const PAUSE = 300;

/** The page that follows the libraries whose names begin so. */
const PAGES = [['sudoku', '#sudoku', 'Sudoku'], ['knights', '#knights', 'Knights'], ['twenty_four', '#24', '24'], ['puzzle', '#puzzles', 'Puzzles']];

const KEYS = 'Ctrl+Enter runs the query; in its box, Shift+Enter is Next and ↑ an earlier one. '
  + 'Ctrl+Space completes a name. Tab indents; Esc and then Tab moves on.';

/** What can take the console's place. It is refreshed whenever the text has loaded. @typedef {{root: HTMLElement, refresh: () => unknown}} View */

/**
 * @param {AbortSignal} lifetime
 * @param {string} argument A source's id, and `?play` to start at its board; or a link's program.
 */
export function editorPage(lifetime, argument) {
  if (argument.startsWith(LINK)) return linkPage(lifetime, argument.slice(LINK.length));
  const wanted = argument.replace(/\?play$/, '');
  const source = [wanted, recall('source', ''), 'examples/queens.pl'].map((id) => sources.get(id)).find((it) => it?.exists) ?? onShelf('examples')[0];
  const isMissing = wanted !== '' && wanted !== source.id;
  if (isMissing) greeting.push(`There is no file called ${wanted}.`);
  return new EditorPage(source, lifetime, !isMissing && argument.endsWith('?play')).root;
}

/**
 * @param {AbortSignal} lifetime
 * @param {string} code
 */
function linkPage(lifetime, code) {
  const root = preview(code, lifetime, ({ name, text, query, plays }, runs) => {
    const page = new EditorPage(addDraft(name, text), lifetime, plays && runs);
    root.replaceWith(page.root);
    page.console.query.remember();
    page.console.query.set(query);
    (runs ? page.console.query.box : page.code.box).focus({ preventScroll: true });
    if (runs && !plays) page.console.run();
  });
  return root;
}

class EditorPage {
  #notice = element('p', { class: 'notice', role: 'status' });
  /** Where a name is asked for, or a link is shown. */
  #panel = element('div', { class: 'panel' });
  #problems = element('ul', { class: 'problems', 'aria-label': 'Problems', 'aria-live': 'polite' });
  #side = element('div', { class: 'side' });
  #play = button('Play', () => this.#seat(!this.#seated), { class: 'primary', hidden: true });
  #revert = button('Revert', () => {
    this.source.putAside();
    this.code.replace(this.source.original);
  });
  #bringBack = button('Bring mine back', () => {
    this.source.bringBack(this.source.asides.at(-1) ?? this.source.text);
    this.code.box.focus();
  });
  /** @type {{view: View, visit: AbortController} | null} */
  #seated = null;
  #timer = 0;
  /** What is wrong with the text itself, which stays marked beside what a run finds. @type {Problem[]} */
  #standing = [];

  /**
   * @param {Source} source
   * @param {AbortSignal} lifetime
   * @param {boolean} plays
   */
  constructor(source, lifetime, plays) {
    keep('source', source.id);
    this.source = source;
    this.lifetime = lifetime;
    this.lane = new Lane(lifetime);
    /** A guess, until the text has been loaded. */
    this.isGenre = source.text.includes('library(puzzle)');
    this.code = new Code(source.text, source.isCosmos, lifetime);
    this.code.box.addEventListener('input', () => {
      source.edit(this.code.lines.text);
      this.#changed();
    });
    this.finder = new Finder(this.code);
    const completion = new Completion(this.code.box, source, (offset) => this.code.rectangleOf(offset));
    this.console = new Console(source, lifetime, (problems) => {
      const known = new Set(problems.map(({ drawn }) => drawn));
      this.#mark([...problems, ...this.#standing.filter(({ drawn }) => !known.has(drawn))]);
    }, (line) => this.code.select([line, 1, Infinity]));

    this.root = element('div', { class: 'workbench' },
      element('h1', { class: 'unseen' }, 'Editor'),
      element('div', { class: 'desk' },
        this.#bars(), this.#panel, this.#notice, this.finder.root, this.code.root, completion.root, this.#problems,
        element('p', { id: 'code-keys', class: 'aside' }, KEYS), draftsShelf(lifetime)),
      this.#side);
    this.root.addEventListener('keydown', (event) => this.#onKey(event));
    source.addEventListener('follow', () => {
      this.code.set(source.text);
      this.#changed();
    }, { signal: lifetime });
    for (const occasion of ['kept', 'storage']) addEventListener(occasion, () => this.#offerBack(), { signal: lifetime });
    lifetime.addEventListener('abort', () => clearTimeout(this.#timer));
    this.#seat(plays);
    this.#changed(0);
    if (greeting.length > 0) fill(this.#notice, greeting.splice(0));
  }

  #bars() {
    const { source } = this;
    const [, href, title] = PAGES.find(([start]) => source.shelf === 'rules' && source.name.startsWith(start)) ?? [];
    if (source.isOwn) this.#revert.textContent = 'Clear';
    const share = () => offerLink({ name: source.name, text: source.text, query: this.console.query.box.value, plays: this.#seated !== null }, this.#panel);
    return [
      row(fileList(source, this.lifetime), this.#revert, this.#bringBack, this.#play, href && element('a', { class: 'button primary', href }, `Try it in ${title}`)),
      element('div', { class: 'tools menu' },
        draftButtons(source, this.#panel),
        fileButtons(source, (message) => fill(this.#notice, prose(message))),
        button('Share', share, { title: 'Make a link that carries this program and its query' }),
        button('Find', () => this.finder.open(), { title: 'Find and replace (Ctrl+F)' }),
        button('Comment', () => this.code.toggleComment(), { title: 'Turn lines into comments, or back (Ctrl+/)' })),
    ];
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    if (event.key === 'Enter') {
      if (this.#seated) this.#seat(false);
      this.console.run();
    } else if (event.key === 'f' && !this.#side.contains(document.activeElement)) {
      this.finder.open();
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {AbortSignal} lifetime
   * @returns {View}
   */
  #view(lifetime) {
    return new (this.isGenre ? PuzzleView : Table)(this.source, lifetime);
  }

  /** @param {boolean} plays */
  #seat(plays) {
    const hadFocus = this.#side.contains(document.activeElement);
    // The view takes the place of Stop, so nothing may go on running behind it.
    if (plays) this.console.halt();
    this.#seated?.visit.abort();
    const visit = new AbortController();
    this.#seated = plays ? { view: this.#view(AbortSignal.any([visit.signal, this.lifetime])), visit } : null;
    this.#seated?.view.refresh();
    this.#play.textContent = plays ? 'Queries' : 'Play';
    this.#play.hidden &&= !plays;
    history.replaceState(null, '', `#${addressOf(this.source.id)}${plays ? '?play' : ''}`);
    fill(this.#side, this.#seated?.view.root ?? this.console.root);
    if (hadFocus) this.#side.querySelector('input')?.focus();
  }

  #offerBack() {
    this.#bringBack.hidden = this.source.isEdited || this.source.asides.length === 0;
  }

  /** @param {number} delay */
  #changed(delay = PAUSE) {
    const { shelf, isEdited, exists, trouble } = this.source;
    this.#standing = [];
    this.#revert.disabled = !isEdited;
    this.#offerBack();
    fill(this.#notice, prose(trouble
      || (!exists && 'Another tab has renamed or deleted this draft.')
      || (shelf === 'file' && isEdited && 'This draft differs from the file. Revert follows the file again.')
      || (shelf === 'stray' && `This is your draft of ${this.source.place.replace(/^\w+\//, '')}, which is no longer shipped or followed.`)
      || ''));
    // A link that is on show carries the text as it was.
    this.#panel.querySelector('.link-bar')?.remove();
    this.finder.refresh();
    this.console.noticeEdit();
    this.lane.stop();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#inspect(), delay);
  }

  async #inspect() {
    this.console.query.suggest();
    let [hasError, lackedInput] = [false, false];
    try {
      const { game, genre } = await this.lane.run('inspect', { program: this.source.program }, (event) => {
        lackedInput ||= event.event === 'progress';
        if (event.event !== 'problems') return;
        // What goes wrong in a program that was given no input need not be its fault.
        this.#standing = event.problems.filter(({ message }) => !lackedInput || message.startsWith('syntax error'));
        hasError = this.#standing.some(({ error }) => error);
        this.#mark(this.#standing);
      });
      this.#play.hidden = !game && !genre && !this.#seated;
      if ((game || genre) && genre !== this.isGenre) {
        this.isGenre = genre;
        if (this.#seated) return this.#seat(true);
      }
      // While the text has an error, the view stays as the last good rules drew it.
      this.#seated?.view.refresh();
    } catch (error) {
      if (isStop(error) || hasError) return;
      if (lackedInput) return this.#mark([]);
      const message = `while loading: ${messageOf(error)}`;
      this.#mark([{ error: false, message, drawn: message, span: null }]);
    }
  }

  /** @param {Problem[]} problems */
  #mark(problems) {
    this.code.mark(problems);
    fill(this.#problems, problemItems(problems, (span) => this.code.select(span)));
  }
}
