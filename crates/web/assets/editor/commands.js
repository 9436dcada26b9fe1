// The edits that know about lines: indenting and commenting.

import { replaceRange } from '../undo.js';

/** @param {HTMLTextAreaElement} box */
function lineBeforeCaret({ value, selectionStart }) {
  const before = value.slice(0, selectionStart);
  return before.slice(before.lastIndexOf('\n') + 1);
}

/**
 * Changes the lines that have the selection or the caret.
 * @param {HTMLTextAreaElement} box
 * @param {(lines: string[]) => string[]} change
 */
function changeLines(box, change) {
  const { value, selectionStart, selectionEnd } = box;
  const start = selectionStart - lineBeforeCaret(box).length;
  // A selection that ends at the start of a line leaves that line out.
  const end = `${value}\n`.indexOf('\n', Math.max(selectionStart, selectionEnd - 1));
  const before = value.slice(start, end);
  const after = change(before.split('\n')).join('\n');
  if (after === before) return;
  const caret = Math.max(start, selectionStart + after.length - before.length);
  replaceRange(box, [start, end], after, selectionStart === selectionEnd ? [caret, caret] : [start, start + after.length]);
}

/** @param {string} line */
const indentOf = (line) => line.slice(0, line.length - line.trimStart().length);

/** @param {HTMLTextAreaElement} box */
export function indent(box) {
  const { selectionStart, selectionEnd } = box;
  if (selectionStart === selectionEnd) replaceRange(box, [selectionStart, selectionEnd], ' '.repeat(4 - (lineBeforeCaret(box).length % 4)));
  else changeLines(box, (lines) => lines.map((line) => line && `    ${line}`));
}

/** @param {HTMLTextAreaElement} box */
export const outdent = (box) => changeLines(box, (lines) => lines.map((line) => line.replace(/^(?: {1,4}|\t)/, '')));

/**
 * @param {HTMLTextAreaElement} box
 * @param {boolean} isCosmos
 */
export function startLine(box, isCosmos) {
  const line = lineBeforeCaret(box);
  let next = indentOf(line);
  if (!isCosmos && /(?::-|-->)$/.test(line.trimEnd())) next += '    ';
  else if (!isCosmos && line.trimEnd().endsWith('.')) next = '';
  replaceRange(box, [box.selectionStart, box.selectionEnd], `\n${next}`);
}

/**
 * Makes the lines comments, or code again if they all are.
 * @param {HTMLTextAreaElement} box
 * @param {boolean} isCosmos
 */
export function toggleComment(box, isCosmos) {
  const sign = isCosmos ? '//' : '%';
  changeLines(box, (lines) => {
    const written = lines.filter((line) => line.trim());
    if (written.every((line) => line.trimStart().startsWith(sign))) return lines.map((line) => line.replace(new RegExp(`${sign} ?`), ''));
    const column = written.reduce((least, line) => Math.min(least, indentOf(line).length), Infinity);
    return lines.map((line) => (line.trim() ? `${line.slice(0, column)}${sign} ${line.slice(column)}` : line));
  });
}
