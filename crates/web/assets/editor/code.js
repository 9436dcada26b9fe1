// The text editor: a transparent textarea, which does all the editing, over a coloured copy of its text.
/** @import { Problem } from '../protocol.js' */
/** @import { Token } from './highlight.js' */

import { VERBATIM, element } from '../dom.js';
import { highlight } from './highlight.js';

/** On one line. Each is another copy of the line's text. */
const MOST_MARKS = 8;

export class Code {
  #input = element('textarea', { 'aria-label': 'Program', 'aria-describedby': 'code-keys', wrap: 'off', ...VERBATIM });
  #copy = element('div', { class: 'copy', 'aria-hidden': 'true' });
  root = element('div', { class: 'source' }, element('div', {}, this.#copy, this.#input));
  /** What each line of the copy was drawn from, so that a keystroke redraws only what it changed. @type {string[]} */
  #drawn = [];
  #tabLeaves = true;

  /**
   * @param {string} text
   * @param {boolean} isCosmos
   * @param {(text: string) => void} onEdit
   */
  constructor(text, isCosmos, onEdit) {
    this.isCosmos = isCosmos;
    this.#input.addEventListener('input', () => {
      this.mark([]);
      onEdit(this.#input.value);
    });
    this.#input.addEventListener('keydown', (event) => this.#onKey(event));
    // Whoever arrives by Tab can leave by it, until they start to work here.
    this.#input.addEventListener('focus', () => (this.#tabLeaves = true));
    this.#input.addEventListener('click', () => (this.#tabLeaves = false));
    this.set(text);
  }

  /** @param {string} text */
  set(text) {
    if (text === this.#input.value && this.#drawn.length > 0) return;
    const { selectionStart, selectionEnd } = this.#input;
    this.#input.value = text;
    this.#input.setSelectionRange(selectionStart, selectionEnd);
    this.mark([]);
  }

  /**
   * Replaces all the text as an edit, which can be undone.
   * @param {string} text
   */
  replace(text) {
    const { scrollTop } = this.root;
    this.#input.focus();
    this.#input.select();
    this.#insert(text);
    this.#input.setSelectionRange(0, 0);
    this.root.scrollTop = scrollTop;
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    const byLine = worstFirstByLine(problems);
    const lines = highlight(this.#input.value, this.isCosmos);
    const keys = lines.map((tokens, index) => JSON.stringify([tokens, byLine.get(index + 1)]));
    const [drawn, shorter] = [this.#drawn, Math.min(keys.length, this.#drawn.length)];
    let [before, after] = [0, 0];
    while (before < shorter && keys[before] === drawn[before]) before++;
    while (before + after < shorter && keys.at(-1 - after) === drawn.at(-1 - after)) after++;
    for (let stale = drawn.length - before - after; stale > 0; stale--) this.#copy.children[before].remove();
    const next = this.#copy.children[before] ?? null;
    for (let index = before; index < lines.length - after; index++) {
      this.#copy.insertBefore(drawLine(lines[index], byLine.get(index + 1) ?? []), next);
    }
    this.#drawn = keys;
    // It scrolled itself to keep up with the caret, before the copy had grown to make room.
    this.#input.scrollTo(0, 0);
  }

  /** @param {[number, number, number]} span */
  select([line, column, end]) {
    const lines = this.#input.value.split('\n');
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    /** @param {number} at Counted in characters, where the textarea counts UTF-16 units. */
    const offset = (at) => start + [...(lines[line - 1] ?? '')].slice(0, at - 1).join('').length;
    this.#input.focus({ preventScroll: true });
    this.#input.setSelectionRange(offset(column), offset(end));
    this.#copy.children[line - 1]?.scrollIntoView({ block: 'center' });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== 'Tab' && event.key !== 'Shift') this.#tabLeaves = event.key === 'Escape';
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const isSelecting = this.#input.selectionStart !== this.#input.selectionEnd;
    const before = this.#input.value.slice(0, this.#input.selectionStart);
    const line = before.slice(before.lastIndexOf('\n') + 1);
    const indents = event.key === 'Tab' && !this.#tabLeaves;
    if (indents && (isSelecting || event.shiftKey)) this.#shift(before.length - line.length, event.shiftKey);
    else if (indents) this.#insert(' '.repeat(4 - (line.length % 4)));
    else if (event.key === 'Enter') this.#insert(`\n${this.#indentAfter(line)}`);
    else return;
    event.preventDefault();
  }

  /**
   * Moves the selected lines in or out by one step.
   * @param {number} start Where the first of them starts.
   * @param {boolean} isOutward
   */
  #shift(start, isOutward) {
    const { value, selectionStart, selectionEnd } = this.#input;
    // A selection that ends at the start of a line leaves that line out.
    const end = `${value}\n`.indexOf('\n', Math.max(selectionStart, selectionEnd - 1));
    const lines = value.slice(start, end);
    const moved = isOutward ? lines.replace(/^(?: {1,4}|\t)/gm, '') : lines.replace(/^(?=.)/gm, '    ');
    if (moved === lines) return;
    this.#input.setSelectionRange(start, end);
    this.#insert(moved);
    this.#input.setSelectionRange(selectionStart === selectionEnd ? start + moved.length : start, start + moved.length);
  }

  /** @param {string} line */
  #indentAfter(line) {
    const indent = line.slice(0, line.length - line.trimStart().length);
    if (this.isCosmos) return indent;
    if (/(:-|-->)\s*$/.test(line)) return `${indent}    `;
    return /\.\s*$/.test(line) ? '' : indent;
  }

  /** @param {string} text */
  #insert(text) {
    // Deprecated, but still the only edit that joins the browser's own history for undo.
    document.execCommand(text ? 'insertText' : 'delete', false, text);
  }
}

/** @param {Problem[]} problems */
function worstFirstByLine(problems) {
  /** @type {Map<number | undefined, Problem[]>} */
  const lines = new Map();
  for (const problem of problems.toSorted((one, other) => Number(other.error) - Number(one.error))) {
    lines.set(problem.span?.[0], [...(lines.get(problem.span?.[0]) ?? []), problem].slice(0, MOST_MARKS));
  }
  return lines;
}

/**
 * Each problem is underlined, and the first is spelt out after the text.
 * @param {Token[]} tokens
 * @param {Problem[]} problems
 */
function drawLine(tokens, problems) {
  const line = element('div', {}, tokens.map(([kind, text]) => (kind === 'plain' ? text : element('span', { class: kind }, text))));
  if (problems.length === 0) return line;
  const characters = [...tokens.map(([, text]) => text).join('')];
  line.className = problems[0].error ? 'error' : 'warning';
  line.append(...problems.map(({ span, message }, index) => {
    const [, column, end] = span ?? [0, 1, 1];
    const stop = Math.max(end - 1, column);
    return element('div', { class: 'marks' },
      characters.slice(0, column - 1).join(''),
      element('mark', {}, characters.slice(column - 1, stop).join('') || ' '),
      characters.slice(stop).join(''),
      index === 0 && element('em', {}, message));
  }));
  return line;
}
