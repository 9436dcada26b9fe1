// Find and replace. What is sought is plain text.
/** @import { Code } from './code.js' */

import { VERBATIM, button, element } from '../dom.js';
import { replaceRange } from '../undo.js';

export class Finder {
  #sought = element('input', { class: 'code', 'aria-label': 'Find', placeholder: 'Find', ...VERBATIM });
  #replacement = element('input', { class: 'code', 'aria-label': 'Replace with', placeholder: 'Replace with', ...VERBATIM });
  #heedsCase = element('input', { type: 'checkbox', checked: true });
  #isWord = element('input', { type: 'checkbox' });
  #tally = element('output', { class: 'aside' });
  /** @type {[number, number][]} */
  #matches = [];
  /** The match that the selection is on, or -1. */
  #current = -1;

  /** @param {Code} code */
  constructor(code) {
    this.code = code;
    this.root = element('div', { class: 'finder', role: 'search', hidden: true },
      element('div', { class: 'tools' },
        this.#sought,
        button('↑', () => this.#step(-1), { 'aria-label': 'Previous match' }),
        button('↓', () => this.#step(1), { 'aria-label': 'Next match' }),
        element('label', {}, this.#heedsCase, ' Case'),
        element('label', {}, this.#isWord, ' Word'),
        this.#tally),
      element('div', { class: 'tools' },
        this.#replacement,
        button('Replace', () => this.#replace()),
        button('Replace all', () => this.#replaceAll()),
        button('Close', () => this.#close())));
    this.root.addEventListener('input', ({ target }) => target !== this.#replacement && this.#goFrom(code.box.selectionStart));
    this.root.addEventListener('keydown', (event) => {
      if (event.key === 'Escape') this.#close();
      else if (event.key !== 'Enter' || event.ctrlKey || event.metaKey || event.isComposing) return;
      else if (event.target === this.#sought) this.#step(event.shiftKey ? -1 : 1);
      else if (event.target === this.#replacement) this.#replace();
    });
  }

  open() {
    const { value, selectionStart, selectionEnd } = this.code.box;
    const selected = value.slice(selectionStart, selectionEnd);
    if (selected && !selected.includes('\n')) this.#sought.value = selected;
    this.root.hidden = false;
    this.#sought.focus();
    this.#sought.select();
    this.#goFrom(selectionStart);
  }

  #close() {
    this.root.hidden = true;
    this.code.shade([]);
    this.code.box.focus();
  }

  /** Seeks again, in the text as it now is. */
  refresh() {
    if (this.root.hidden) return;
    const { value, selectionStart, selectionEnd } = this.code.box;
    this.#matches = this.#sought.value ? [...value.matchAll(this.#pattern)].map(({ 0: text, index }) => [index, index + text.length]) : [];
    this.#current = this.#matches.findIndex(([start, end]) => start === selectionStart && end === selectionEnd);
    this.code.shade(this.#matches.map(([start, end], rank) => [start, end, rank === this.#current ? 'found current' : 'found']));
    const count = this.#matches.length;
    this.#tally.value = this.#current >= 0 ? `${this.#current + 1} of ${count}` : this.#sought.value && `${count || 'None'} found`;
  }

  get #pattern() {
    const plain = this.#sought.value.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
    return new RegExp(this.#isWord.checked ? `(?<![\\p{L}\\p{N}_])${plain}(?![\\p{L}\\p{N}_])` : plain, this.#heedsCase.checked ? 'gu' : 'giu');
  }

  /** @param {[number, number] | undefined} match */
  #go(match) {
    if (!match) return;
    this.code.box.setSelectionRange(...match);
    this.code.reveal(match[0]);
    this.refresh();
  }

  /** @param {number} offset */
  #goFrom(offset) {
    this.refresh();
    this.#go(this.#matches.find(([start]) => start >= offset) ?? this.#matches[0]);
  }

  /** @param {1 | -1} way */
  #step(way) {
    const { selectionStart, selectionEnd } = this.code.box;
    if (way > 0) this.#goFrom(selectionEnd);
    else this.#go(this.#matches.findLast(([start]) => start < selectionStart) ?? this.#matches.at(-1));
  }

  #replace() {
    this.refresh();
    if (this.#current >= 0) replaceRange(this.code.box, this.#matches[this.#current], this.#replacement.value);
    this.#step(1);
  }

  #replaceAll() {
    const count = this.#matches.length;
    if (count === 0) return;
    this.code.replace(this.code.box.value.replace(this.#pattern, () => this.#replacement.value));
    this.#tally.value = `${count} replaced`;
  }
}
