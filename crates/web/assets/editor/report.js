// The text of Check or Why, which was laid out for a terminal, in a column that may be narrow.

import { button, element, prose } from '../dom.js';

/** A line's indent and words, and the file and line that Why sets far to its right. */
const PARTS = /^( *)(.*?)(?: {2,}(\S.*):(\d+))?$/s;

/**
 * @param {string} text
 * @param {object} about
 * @param {string} about.file The name of the text in the editor.
 * @param {(line: number) => void} about.visit Shows a line of that text.
 * @param {string} [about.verdict]
 */
export function report(text, { file, visit, verdict }) {
  const lines = text.trimEnd().split('\n').map((whole) => {
    const [, indent, words, name, number] = PARTS.exec(whole) ?? [];
    const place = name === file
      ? button(`line ${number}`, () => visit(Number(number)), { class: 'link' })
      : name && element('small', {}, `${name}:${number}`);
    const line = element('div', {}, element('span', {}, prose(words)), place);
    line.style.setProperty('--indent', String(indent.length));
    return line;
  });
  return element('div', { class: 'report', 'data-verdict': verdict }, lines);
}
