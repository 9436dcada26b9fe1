// The text editor: a transparent textarea, which does the editing and the scrolling, over a coloured copy of
// just the lines that are in view.
/** @import { Problem } from '../protocol.js' */
/** @import { Shade } from './copy.js' */

import { VERBATIM, element } from '../dom.js';
import { replaceRange } from '../undo.js';
import { matchBrackets } from './brackets.js';
import { indent, outdent, startLine, toggleComment } from './commands.js';
import { drawLine, worstFirstByLine } from './copy.js';
import { Lines } from './lines.js';

/** In pixels, as in the style sheet. */
const [LINE_HEIGHT, MARGIN] = [20, 8];

export class Code {
  box = element('textarea', { 'aria-label': 'Program', 'aria-describedby': 'code-keys', wrap: 'off', ...VERBATIM });
  #copy = element('div', { class: 'copy' });
  #numbers = element('div', { class: 'numbers' });
  #ruler = element('div', { class: 'ruler' });
  root = element('div', { class: 'source' },
    element('div', { 'aria-hidden': 'true' }, this.#copy, this.#ruler, element('div', { class: 'gutter' }, this.#numbers)),
    this.box);
  #problems = worstFirstByLine([]);
  /** @type {Shade[]} */
  #found = [];
  #isDue = false;
  #tabLeaves = true;

  /**
   * @param {string} text
   * @param {boolean} isCosmos
   * @param {AbortSignal} lifetime
   */
  constructor(text, isCosmos, lifetime) {
    this.isCosmos = isCosmos;
    this.box.value = text;
    this.box.setSelectionRange(0, 0);
    this.lines = new Lines(this.box.value, isCosmos);
    this.box.addEventListener('input', (event) => {
      this.#read();
      // The browser follows the caret only through its own edits.
      if (!event.isTrusted && this.box.selectionStart === this.box.selectionEnd) this.reveal(this.box.selectionEnd);
    });
    this.box.addEventListener('keydown', (event) => this.#onKey(event));
    // Whoever arrives by Tab can leave by it, until they start to work here.
    this.box.addEventListener('focus', () => (this.#tabLeaves = true));
    this.box.addEventListener('click', () => (this.#tabLeaves = false));
    for (const occasion of ['scroll', 'focus', 'blur']) this.box.addEventListener(occasion, () => this.#redraw());
    document.addEventListener('selectionchange', () => this.#redraw(), { signal: lifetime });
    let height = 0;
    const observer = new ResizeObserver(() => {
      // A problem that is listed below the text takes its room from the last lines, where the caret often is.
      const { y } = this.#pointOf(this.box.selectionEnd);
      const wasInView = y >= this.box.scrollTop && y < this.box.scrollTop + height;
      if (document.activeElement === this.box && wasInView) this.reveal(this.box.selectionEnd);
      height = this.box.clientHeight;
      this.#draw();
    });
    observer.observe(this.root);
    lifetime.addEventListener('abort', () => observer.disconnect());
  }

  /**
   * Shows a text that has changed elsewhere.
   * @param {string} text
   */
  set(text) {
    if (text === this.lines.text) return;
    const { selectionStart, selectionEnd, scrollTop } = this.box;
    this.box.value = text;
    this.box.setSelectionRange(selectionStart, selectionEnd);
    this.box.scrollTop = scrollTop;
    this.#read();
  }

  /**
   * Replaces all the text as an edit, which can be undone.
   * @param {string} text
   */
  replace(text) {
    const { selectionStart } = this.box;
    this.box.focus();
    replaceRange(this.box, [0, this.lines.text.length], text, [selectionStart, selectionStart]);
  }

  toggleComment() {
    this.box.focus();
    toggleComment(this.box, this.isCosmos);
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    this.#problems = worstFirstByLine(problems);
    this.#redraw();
  }

  /** @param {Shade[]} found */
  shade(found) {
    this.#found = found;
    this.#redraw();
  }

  /** @param {[number, number, number]} span */
  select([line, column, end]) {
    const { all, starts, text } = this.lines;
    /** @param {number} at Counted in characters, where the textarea counts UTF-16 units. */
    const offset = (at) => (starts[line - 1] ?? text.length) + [...(all[line - 1] ?? '')].slice(0, at - 1).join('').length;
    this.box.focus();
    this.box.setSelectionRange(offset(column), offset(end));
    this.reveal(offset(column));
  }

  /**
   * Scrolls an offset into view, if it is not.
   * @param {number} offset
   */
  reveal(offset) {
    const { x, y } = this.#pointOf(offset);
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.box;
    const beyond = y < scrollTop ? y - scrollTop : Math.max(0, y + LINE_HEIGHT - scrollTop - clientHeight);
    // A step to the next line moves the text by that line, and a jump leaves room on both sides.
    this.box.scrollTop = Math.abs(beyond) > 2 * LINE_HEIGHT ? y - clientHeight / 2 : scrollTop + beyond;
    if (x < scrollLeft || x > scrollLeft + clientWidth - MARGIN) this.box.scrollLeft = x - clientWidth / 2;
  }

  /**
   * Where an offset is in the window.
   * @param {number} offset
   */
  rectangleOf(offset) {
    const [{ x, y }, { left, top }] = [this.#pointOf(offset), this.box.getBoundingClientRect()];
    return new DOMRect(left + x - this.box.scrollLeft, top + y - this.box.scrollTop, 0, LINE_HEIGHT);
  }

  /** @param {number} offset */
  #pointOf(offset) {
    const index = this.lines.indexAt(offset);
    this.#ruler.textContent = this.lines.text.slice(this.lines.starts[index], offset);
    const x = MARGIN + this.#ruler.offsetWidth;
    this.#ruler.textContent = '';
    return { x, y: MARGIN + index * LINE_HEIGHT };
  }

  #read() {
    this.lines = new Lines(this.box.value, this.isCosmos);
    this.mark([]);
  }

  #redraw() {
    if (!this.#isDue) requestAnimationFrame(() => this.#draw());
    this.#isDue = true;
  }

  #draw() {
    this.#isDue = false;
    const { lines, box: { scrollTop, scrollLeft, clientHeight, selectionStart, selectionEnd } } = this;
    const first = Math.max(0, Math.floor((scrollTop - MARGIN) / LINE_HEIGHT));
    const last = Math.min(lines.all.length - 1, Math.floor((scrollTop + clientHeight) / LINE_HEIGHT));
    const indexes = Array.from({ length: last - first + 1 }, (_, rank) => first + rank);
    const pair = document.activeElement === this.box && selectionStart === selectionEnd ? matchBrackets(lines, selectionEnd) : null;
    /** @type {Shade[][]} */
    const layers = [
      pair?.offsets.map((offset) => [offset, offset + 1, pair.fits ? 'matched' : 'unmatched']) ?? [],
      this.#found.filter(([start]) => start >= lines.starts[first] && start < (lines.starts[last + 1] ?? Infinity)),
    ];
    const drawn = indexes.map((index) => drawLine(lines, index, this.#problems.get(index + 1) ?? [], layers));
    update(this.#copy, drawn);
    update(this.#numbers, drawn.map(({ className }, rank) => element('div', { class: className }, String(first + rank + 1))));
    const top = MARGIN + first * LINE_HEIGHT - scrollTop;
    this.#copy.style.setProperty('--scrolled', `${scrollLeft}px`);
    this.#copy.style.top = this.#numbers.style.top = `${top}px`;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== 'Tab' && event.key !== 'Shift') this.#tabLeaves = event.key === 'Escape';
    if (event.altKey || event.isComposing || this.box.readOnly) return;
    if (event.ctrlKey || event.metaKey) {
      if (event.key !== '/') return;
      this.toggleComment();
    } else if (event.key === 'Tab' && !this.#tabLeaves) {
      (event.shiftKey ? outdent : indent)(this.box);
    } else if (event.key === 'Enter') {
      startLine(this.box, this.isCosmos);
    } else {
      return;
    }
    event.preventDefault();
  }
}

/**
 * Leaves alone the children that are already as wanted, so that a key lays out one line and not all.
 * @param {Element} parent
 * @param {Element[]} wanted
 */
function update(parent, wanted) {
  const children = [...parent.children];
  for (const child of children.slice(wanted.length)) child.remove();
  wanted.forEach((child, index) => {
    if (index >= children.length) parent.append(child);
    else if (!child.isEqualNode(children[index])) children[index].replaceWith(child);
  });
}
