// A verdict in words.
/** @import { Child } from '../dom.js' */
/** @import { Mark, Verdict } from './protocol.js' */

import { counted, element } from '../dom.js';

/** More rules than this are not read. */
const MOST_RULES = 8;

/** @param {string[]} sentences */
function list(sentences) {
  const items = [...new Set(sentences)];
  const shown = items.length > MOST_RULES ? [...items.slice(0, MOST_RULES - 1), `And ${items.length - MOST_RULES + 1} more.`] : items;
  return shown.length > 0 && element('ul', {}, shown.map((item) => element('li', {}, item)));
}

/** @param {Mark[]} marks */
function places(marks) {
  const names = [...new Set(marks.map(({ place: [top, left, bottom, right] }) => (top === bottom && left === right ? `r${top}c${left}` : `r${top}c${left}–r${bottom}c${right}`)))];
  return names.slice(0, MOST_RULES).join(', ') + (names.length > MOST_RULES ? ' and more' : '');
}

/** @param {{conclusion: string, reasons: string[]}} step */
function step({ conclusion, reasons }) {
  const rules = reasons.filter((reason) => reason.startsWith('- '));
  const lead = reasons.filter((reason) => !rules.includes(reason)).join(' ');
  return [element('p', {}, element('strong', {}, conclusion), lead && ` ${lead}`), list(rules.map((rule) => rule.slice(2)))];
}

/**
 * @param {Verdict} verdict
 * @param {boolean} isFinal Nothing more is being worked out.
 * @returns {['plain' | 'good' | 'bad', ...Child[]]}
 */
export function inWords({ verdict, marks = [], rules = [], steps = [], together, partial }, isFinal) {
  const headed = (/** @type {string} */ heading, rest = '') => element('p', {}, element('strong', {}, heading), rest && ` ${rest}`);
  switch (verdict) {
    case 'solved': return ['good', headed('Solved!', 'Every rule holds.')];
    case 'sound': return ['good', headed('No mistakes so far.', 'It is not finished yet.')];
    case 'broken': {
      const heading = together ? 'These rules cannot all hold with your marks.' : `${new Set(rules).size > 1 ? 'These rules are' : 'A rule is'} broken.`;
      return ['bad', headed(heading), list(rules), marks.length > 0 && element('p', {}, `Look at ${places(marks)}.`)];
    }
    case 'slipped': return ['bad', headed('No rule is broken yet,', `but ${counted(marks.length, 'mark')} ${marks.length > 1 ? 'disagree' : 'disagrees'} with the solution: ${places(marks)}.`)];
    case 'dead_end': return ['bad', headed('No rule is broken yet,', `but no solution has all of your marks${marks.length > 0 ? ` at ${places(marks)}` : ''}.`)];
    case 'hint': {
      const lead = steps.length > 1 && element('details', {}, element('summary', {}, `${counted(steps.length - 1, 'step')} before that`), steps.slice(0, -1).flatMap(step));
      return ['plain', ...steps.slice(-1).flatMap(step), lead];
    }
    case 'stuck': return ['plain', headed('No step is left.', 'The puzzle has several solutions, so choose one.')];
    case 'unexplained': return ['plain', headed('No step can be given for the rest.', 'There is one solution, which Reveal writes in.')];
    case 'none': return ['bad', headed('No solution.', rules.length > 0 ? `${rules.length > 1 ? 'These cannot all' : 'This cannot'} hold:` : ''), list(rules)];
    case 'one': return ['good', headed('One solution.', 'It is drawn faintly.')];
    case 'several': {
      const forced = marks.length > 0 ? `${counted(marks.length, 'answer')} ${marks.length > 1 ? 'are' : 'is'} forced, and drawn faintly.` : 'Nothing is forced yet.';
      const told = partial ? 'What is plainly forced is drawn faintly. Finding the rest took too long.' : forced;
      return ['plain', headed('Several solutions.', isFinal ? told : 'Finding what is forced…')];
    }
    default: return ['plain'];
  }
}
