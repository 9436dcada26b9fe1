// Finding the bracket that goes with the one at the caret.
/** @import { Lines } from './lines.js' */

const PAIRS = ['()', '[]', '{}'];

/** How far the search goes, in lines and along one, since it is made at each move of the caret. */
const [MOST_LINES, MOST_COLUMNS] = [200, 5000];

/**
 * The offsets of a line's brackets, outside its comments and quotes.
 * @param {Lines} lines
 * @param {number} index
 */
function bracketsOf(lines, index) {
  let next = lines.starts[index];
  return lines.tokens(index, MOST_COLUMNS).flatMap(([kind, text]) => {
    const start = next;
    next += text.length;
    return kind === 'plain' ? [...text.matchAll(/[()[\]{}]/g)].map((match) => start + match.index) : [];
  });
}

/**
 * The offsets of the bracket beside the caret and of its partner, and whether they fit. One that is known to
 * have no partner comes alone.
 * @param {Lines} lines
 * @param {number} caret
 */
export function matchBrackets(lines, caret) {
  const first = lines.indexAt(caret);
  const own = bracketsOf(lines, first).find((offset) => offset === caret - 1 || offset === caret);
  if (own === undefined) return null;
  /** @param {number} offset */
  const wayFrom = (offset) => ('([{'.includes(lines.text[offset]) ? 1 : -1);
  const way = wayFrom(own);
  let depth = 0;
  for (let index = first; index in lines.all; index += way) {
    if (Math.abs(index - first) > MOST_LINES || lines.all[index].length > MOST_COLUMNS) return null;
    const ahead = bracketsOf(lines, index).filter((offset) => (offset - own) * way >= 0);
    for (const offset of way > 0 ? ahead : ahead.reverse()) {
      depth += wayFrom(offset);
      if (depth !== 0) continue;
      const offsets = way > 0 ? [own, offset] : [offset, own];
      return { offsets, fits: PAIRS.includes(offsets.map((at) => lines.text[at]).join('')) };
    }
  }
  return { offsets: [own], fits: false };
}
