// The list of names that could finish the word at the caret.
/** @import { Source } from '../sources.js' */
/** @import { Box } from '../undo.js' */
/** @import { Offer } from './vocabulary.js' */

import { element, fill } from '../dom.js';
import { replaceRange } from '../undo.js';
import { Lines } from './lines.js';
import { offersFor } from './vocabulary.js';

/** The list opens by itself after so many letters. */
const FEWEST_LETTERS = 3;
const MOST_OFFERS = 50;

/** A name of Cosmos may have its module in front, as `list.push` has. */
const [PROLOG_NAME, COSMOS_NAME] = [/[\p{L}\p{N}_]*$/u, /(?:[\p{L}_]+\.)?[\p{L}\p{N}_]*$/u];
const LONGEST_NAME = 80;

let lists = 0;

export class Completion {
  root = element('ul', { class: 'offers code', role: 'listbox', id: `offers-${lists++}`, 'aria-label': 'Completions', hidden: true });
  /** @type {Offer[]} */
  #offers = [];
  /** Where the word starts and ends. @type {[number, number]} */
  #range = [0, 0];
  /** The offer that the arrows have chosen. With none, Enter keeps its usual meaning. */
  #chosen = -1;
  /** Counts the requests, so that a late reply is dropped. */
  #turn = 0;

  /**
   * @param {Box} box
   * @param {Source} source
   * @param {(offset: number) => DOMRect} rectangleOf
   */
  constructor(box, source, rectangleOf) {
    this.box = box;
    this.source = source;
    this.rectangleOf = rectangleOf;
    box.setAttribute('aria-autocomplete', 'list');
    box.setAttribute('aria-controls', this.root.id);
    box.addEventListener('input', (event) => {
      const isLetter = event instanceof InputEvent && event.inputType === 'insertText' && event.data?.length === 1;
      if (isLetter) this.#open(this.root.hidden ? FEWEST_LETTERS : 1);
      else this.#close();
    });
    box.addEventListener('keydown', (event) => this.#onKey(/** @type {KeyboardEvent} */ (event)), { capture: true });
    for (const occasion of ['blur', 'pointerdown', 'wheel']) box.addEventListener(occasion, () => this.#close(), { passive: true });
    box.addEventListener('scroll', () => this.#place());
    // The box keeps the focus.
    this.root.addEventListener('mousedown', (event) => event.preventDefault());
  }

  /** @param {number} fewest Letters that the word must have. */
  async #open(fewest) {
    const [{ value }, { isCosmos }, caret] = [this.box, this.source, this.box.selectionEnd ?? 0];
    const word = (isCosmos ? COSMOS_NAME : PROLOG_NAME).exec(value.slice(Math.max(0, caret - LONGEST_NAME), caret))?.[0] ?? '';
    if (word.length < fewest) return this.#close();
    const before = new Lines(value.slice(0, caret), isCosmos);
    const [kind] = before.tokens(before.all.length - 1, 2000).at(-1) ?? [''];
    const isAskedFor = fewest === 0;
    if (!isAskedFor && ['comment', 'string', 'number'].includes(kind)) return this.#close();
    const turn = ++this.#turn;
    this.#range = [caret - word.length, caret];
    this.#list(this.#offers.filter(({ name }) => name.startsWith(word) && name !== word));
    const offers = await offersFor(this.source, word);
    if (turn !== this.#turn) return;
    this.#list(offers.slice(0, MOST_OFFERS));
    if (isAskedFor) this.#choose(0);
  }

  /** @param {Offer[]} offers */
  #list(offers) {
    this.#offers = offers;
    this.root.hidden = offers.length === 0;
    fill(this.root, offers.map(({ name, hint }, index) =>
      element('li', { role: 'option', id: `${this.root.id}-${index}`, click: () => this.#accept(index) }, element('span', {}, name), element('small', {}, hint))));
    this.#choose(-1);
    this.#place();
  }

  #place() {
    if (this.root.hidden) return;
    const [{ left, top, bottom }, { offsetWidth, offsetHeight }] = [this.rectangleOf(this.#range[0]), this.root];
    this.root.style.left = `${Math.max(0, Math.min(left, innerWidth - offsetWidth))}px`;
    this.root.style.top = `${bottom + offsetHeight > innerHeight ? top - offsetHeight : bottom}px`;
  }

  #close() {
    this.#turn++;
    if (!this.root.hidden) this.#list([]);
  }

  /** @param {number} index */
  #choose(index) {
    this.root.children[this.#chosen]?.removeAttribute('aria-selected');
    this.#chosen = index;
    const item = this.root.children[index];
    item?.setAttribute('aria-selected', 'true');
    item?.scrollIntoView({ block: 'nearest' });
    this.box.setAttribute('aria-activedescendant', item?.id ?? '');
  }

  /** @param {number} index */
  #accept(index) {
    replaceRange(this.box, this.#range, this.#offers[index].name);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key } = event;
    const [count, isPlain] = [this.#offers.length, !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey)];
    const isOpen = count > 0 && isPlain;
    if (event.isComposing) return;
    if (key === ' ' && event.ctrlKey) this.#open(0);
    else if (isOpen && key === 'ArrowDown') this.#choose((this.#chosen + 1) % count);
    else if (isOpen && key === 'ArrowUp' && this.#chosen >= 0) this.#choose((this.#chosen + count - 1) % count);
    else if (isOpen && (key === 'Tab' || (key === 'Enter' && this.#chosen >= 0))) this.#accept(Math.max(0, this.#chosen));
    else if (isOpen && key === 'Escape') this.#close();
    else return (key.length > 1 && key !== 'Shift') || event.ctrlKey || event.metaKey ? this.#close() : undefined;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
