// The forms beside the grid: where puzzles come from, and how they leave.
/** @import { Genre, Layout, Size } from './protocol.js' */
/** @import { Sheet } from './sheet.js' */

import { VERBATIM, button, counted, element, field, fill, form, row, select } from '../dom.js';
import { capitalised } from '../frame.js';
import { keep, recall } from '../storage.js';
import { entriesOf } from './sheet.js';

const LEVELS = ['easy', 'medium', 'hard', 'expert'];

/**
 * @param {string} genre A shipped one's file name.
 * @param {string} [puzzle] In any form that can be pasted.
 */
export const addressOf = (genre, puzzle) => `#puzzles/${genre.replace(/\.pl$/, '')}${puzzle ? `?puzzle=${encodeURIComponent(puzzle)}` : ''}`;

/**
 * @param {string} summary
 * @param {...HTMLElement} children
 */
export const fold = (summary, ...children) => element('details', { class: 'card' }, element('summary', {}, summary), element('div', { class: 'stack' }, children));

/** The size and level of a new puzzle. */
export class Order {
  #columns = element('input', { type: 'number', min: 1, max: 200, required: true });
  #rows = element('input', { type: 'number', min: 1, max: 200, required: true });
  #parameter = element('input', { type: 'number', min: 0, max: 1000, placeholder: 'usual' });
  #parameterField = element('div', { hidden: true });
  #level = select(LEVELS.map((level) => [level, capitalised(level)]), 'medium', () => {});

  /**
   * @param {string} id
   * @param {{generate: (size: Size, level: string) => void, blank: (size: Size) => void}} actions
   */
  constructor(id, { generate, blank }) {
    const controls = [this.#columns, this.#rows, this.#parameter, this.#level];
    for (const [index, value] of recall(`puzzle-order:${id}`, /** @type {string[]} */ ([])).entries()) controls[index].value = value;
    this.root = form(() => generate(this.#size, this.#level.value),
      row(field('Columns', this.#columns), field('Rows', this.#rows), this.#parameterField, field('Level', this.#level)),
      row(element('button', { class: 'primary' }, 'Generate'), button('Blank grid', () => this.root.reportValidity() && blank(this.#size))));
    this.root.classList.add('card', 'puzzle-order');
    this.root.addEventListener('change', () => keep(`puzzle-order:${id}`, controls.map(({ value }) => value)));
  }

  /** @returns {Size} */
  get #size() {
    const isTold = !this.#parameterField.hidden && this.#parameter.value !== '';
    return { rows: this.#rows.valueAsNumber, columns: this.#columns.valueAsNumber, parameter: isTold ? this.#parameter.valueAsNumber : null };
  }

  /** @param {Genre} genre */
  show({ size, parameter }) {
    this.#rows.defaultValue = String(size.rows);
    this.#columns.defaultValue = String(size.columns);
    this.#parameterField.hidden = !parameter;
    const label = capitalised(parameter ?? '');
    if (label !== this.#parameterField.textContent) fill(this.#parameterField, field(label, this.#parameter));
  }
}

/**
 * @param {(text: string) => void} read
 * @param {() => void} onInput
 */
export function pasteBox(read, onInput) {
  const text = element('textarea', { rows: 3, placeholder: 'https://puzz.link/p?…', required: true, input: onInput, ...VERBATIM });
  return fold('Paste a puzzle', form(() => read(text.value), field('A puzz.link address, a game ID, or a grid as text', text), row(element('button', {}, 'Open puzzle'))));
}

export class Exports {
  #text = element('textarea', { rows: 4, readonly: true, wrap: 'off' });
  #address = element('input', { readonly: true });
  #link = element('input', { readonly: true });
  #caveat = element('p', { class: 'aside' });
  root = fold('Share this puzzle', this.#copyable('Link to this page', this.#link), this.#caveat, this.#copyable('Address at puzz.link', this.#address), this.#copyable('As text', this.#text));

  /**
   * @param {string} label
   * @param {HTMLInputElement | HTMLTextAreaElement} control
   */
  #copyable(label, control) {
    const copy = button('Copy', async () => {
      control.select();
      // Where the browser refuses, the text is at least selected.
      copy.textContent = await navigator.clipboard?.writeText(control.value).then(() => 'Copied', () => '') || 'Press Ctrl+C';
      setTimeout(() => (copy.textContent = 'Copy'), 1500);
    }, { title: label });
    return element('div', { class: 'puzzle-export' }, field(label, control), copy);
  }

  /**
   * @param {Layout | null} layout
   * @param {{name: string, isEdited: boolean} | null} shipped A link can name only a genre that every page has.
   */
  show(layout, shipped) {
    this.#text.value = layout?.text ?? '';
    this.#address.value = layout?.address ?? '';
    this.#link.value = layout && shipped ? new URL(addressOf(shipped.name, layout.address ?? layout.text), location.href).href : '';
    if (!layout) return;
    for (const control of [this.#address, this.#link]) control.closest('div')?.toggleAttribute('hidden', !control.value);
    this.#caveat.hidden = !shipped?.isEdited;
    fill(this.#caveat, 'The link has the puzzle, and not your changes to the rules.');
  }
}

/** The puzzles that were written on and then replaced. */
export class Shelf {
  #list = element('ul', { class: 'puzzle-shelf' });
  #shown = '';
  root = fold('Earlier puzzles', this.#list);

  /** @param {{open: (sheet: Sheet) => void, forget: (sheet: Sheet) => void}} actions */
  constructor(actions) {
    this.actions = actions;
  }

  /** @param {Sheet[]} sheets */
  show(sheets) {
    this.root.hidden = sheets.length === 0;
    if (this.#shown === JSON.stringify(sheets)) return;
    this.#shown = JSON.stringify(sheets);
    fill(this.#list, sheets.map((sheet) => {
      const about = [`${sheet.size.columns}×${sheet.size.rows}`, sheet.own ? 'set by you' : sheet.title, counted(entriesOf(sheet, 'clue').length, 'clue'), counted(entriesOf(sheet, 'mark').length, 'mark')];
      const name = about.filter(Boolean).join(', ');
      return element('li', {}, button(name, () => this.actions.open(sheet), { class: 'link' }),
        button('Forget', () => confirm(`Forget this puzzle for good? ${name}`) && this.actions.forget(sheet), { class: 'quiet' }));
    }));
  }
}
