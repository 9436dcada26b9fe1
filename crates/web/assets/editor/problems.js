// The list of a text's errors and warnings.
/** @import { Problem } from '../protocol.js' */

import { button, counted, element, prose } from '../dom.js';

/** More would be slow to draw, and the first are the ones to mend. */
const MOST_PROBLEMS = 100;

/**
 * @param {Problem[]} problems
 * @param {(span: [number, number, number]) => void} visit
 */
export function problemItems(problems, visit) {
  const unlisted = problems.length - MOST_PROBLEMS;
  // Errors first, so that warnings cannot crowd them out.
  const items = problems
    .toSorted((one, other) => Number(other.error) - Number(one.error) || (one.span?.[0] ?? 0) - (other.span?.[0] ?? 0))
    .slice(0, MOST_PROBLEMS)
    .map(({ error, message, span }) => element('li', { class: error ? 'error' : 'warning' },
      element('strong', {}, error ? 'Error' : 'Warning'),
      span && button(`line ${span[0]}`, () => visit(span), { class: 'link' }),
      element('span', {}, prose(message))));
  return [...items, unlisted > 0 && element('li', {}, `And ${counted(unlisted, 'more problem')}.`)];
}
