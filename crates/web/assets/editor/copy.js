// One line of the coloured copy that lies under the editor's textarea.
/** @import { Problem } from '../protocol.js' */
/** @import { Lines } from './lines.js' */

import { element, prose } from '../dom.js';

/** On one line. Each is another copy of the line's text. */
const MOST_MARKS = 8;

/** How much of a line is coloured and shaded. */
const MOST_COLUMNS = 2000;

/** A stretch of the whole text, and the class that shades it. @typedef {[start: number, end: number, kind: string]} Shade */

/** @param {Problem[]} problems */
export function worstFirstByLine(problems) {
  /** @type {Map<number | undefined, Problem[]>} */
  const lines = new Map();
  for (const problem of problems.toSorted((one, other) => Number(other.error) - Number(one.error))) {
    lines.set(problem.span?.[0], [...(lines.get(problem.span?.[0]) ?? []), problem].slice(0, MOST_MARKS));
  }
  return lines;
}

/**
 * Each problem is underlined, and the first is spelt out after the text.
 * @param {Lines} lines
 * @param {number} index
 * @param {Problem[]} problems
 * @param {Shade[][]} layers Each is in order, and none of its shades overlap.
 */
export function drawLine(lines, index, problems, layers) {
  const tokens = lines.tokens(index, MOST_COLUMNS).map(([kind, text]) => (kind === 'plain' ? text : element('span', { class: kind }, text)));
  const line = element('div', {}, layers.map((layer) => drawShades(lines.all[index], lines.starts[index], layer)), element('div', { class: 'words' }, tokens));
  if (problems.length === 0) return line;
  const characters = [...lines.all[index]];
  line.className = problems[0].error ? 'error' : 'warning';
  line.append(...problems.map(({ span, message }, rank) => {
    const [, column, end] = span ?? [0, 1, 1];
    const stop = Math.max(end - 1, column);
    return element('div', { class: 'marks' },
      characters.slice(0, column - 1).join(''),
      element('mark', {}, characters.slice(column - 1, stop).join('') || ' '),
      characters.slice(stop).join(''),
      rank === 0 && element('em', {}, prose(message)));
  }));
  return line;
}

/**
 * @param {string} text
 * @param {number} offset Where the line starts.
 * @param {Shade[]} layer
 */
function drawShades(text, offset, layer) {
  const shades = layer.filter(([start]) => start >= offset && start < offset + Math.min(text.length, MOST_COLUMNS));
  return shades.length > 0 && element('div', { class: 'marks' }, shades.flatMap(([start, end, kind], rank) => [
    text.slice(rank > 0 ? shades[rank - 1][1] - offset : 0, start - offset),
    element('span', { class: kind }, text.slice(start - offset, end - offset)),
  ]));
}
