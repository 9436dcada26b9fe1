// Knights and knaves: the text, how it was read, who is what, and why.
/** @import { Island } from './protocol.js' */

import { Lane } from '../api.js';
import { button, counted, element, field, fill, form, row } from '../dom.js';
import { Status, frame } from '../frame.js';
import { keep, recall } from '../storage.js';

const EXAMPLES = {
  'Three people': `You meet Ann, Bob and Cy.
Ann says, "Bob and Cy are both knaves."
Bob says, "If Ann is a knave, then so is Cy."
Cy says, "Exactly one of us is a knight."`,
  'Two people': 'You meet Ann and Bob.\nAnn says, "We are both knaves."',
  'A spy': `Ann, Bob and Cy are a knight, a knave and a spy, who may say anything.
Ann says, "Cy is the knave." "Ann is the knight," adds Bob.
You ask Cy whether he is the spy, and he nods.`,
  'A paradox': 'You meet Ann.\nAnn says, "I am a knave."',
};

/** @param {AbortSignal} lifetime */
export function knightsPage(lifetime) {
  const [lane, status] = [new Lane(lifetime), new Status()];
  /** @type {HTMLTextAreaElement} */
  const text = element('textarea', { rows: 8, class: 'prose' });
  const findings = element('div', { class: 'stack' });

  /** @param {string} puzzle */
  const solve = (puzzle) => status.during('Solving…', async () => {
    text.value = puzzle;
    findings.replaceChildren();
    const island = await lane.run('knights', { text: puzzle });
    const count = island.solutions.length;
    if (count === 0) status.say('bad', 'There is no solution: this is a paradox.');
    else status.say('good', island.complete ? `${counted(count, 'solution')}.` : `Here are ${count} of the solutions.`);
    fill(findings, count > 0 && cast(island), readings(island), island.proof && proof(island.proof));
  });

  text.addEventListener('input', () => {
    keep('knights', text.value);
    lane.stop();
    findings.replaceChildren();
    status.say('plain', 'Press Solve, or Ctrl+Enter.');
  });
  text.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) solve(text.value);
  });

  /** Typed puzzles that an example has taken the place of, the latest last. */
  const putAside = recall('knights:aside', /** @type {string[]} */ ([]));
  const back = button('Back to your puzzle', () => swap(putAside.pop() ?? '', 0), { class: 'chip', hidden: putAside.length === 0 });

  /**
   * @param {string} puzzle
   * @param {number} place Where among those put aside the present text goes, if it was typed.
   */
  function swap(puzzle, place) {
    if (text.value.trim() && !Object.values(EXAMPLES).includes(text.value)) putAside.splice(place, 0, text.value);
    back.hidden = putAside.length === 0;
    keep('knights:aside', putAside);
    keep('knights', puzzle);
    solve(puzzle);
  }

  const examples = Object.entries(EXAMPLES).map(([name, puzzle]) => button(name, () => swap(puzzle, putAside.length), { class: 'chip' }));
  solve(recall('knights', '') || EXAMPLES['Three people']);
  return frame({
    title: 'Knights and knaves',
    lead: 'Knights always tell the truth, and knaves always lie. Write the puzzle in plain English.',
    rules: 'rules/knights.pl',
    libraries: ['knights'],
  }, element('div', { class: 'split even' },
    form(() => solve(text.value),
      field('Puzzle', text),
      row(element('button', { class: 'primary' }, 'Solve'), examples, back),
      status.root),
    findings));
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
const card = (title, content) => element('section', { class: 'card stack', 'aria-label': title }, element('h2', {}, title), content);

/** @param {Island} island */
function cast({ people, solutions, roles, facts }) {
  /** @param {number} place */
  const role = (place) => element('td', {}, element('span', { class: `role ${['truthful', 'lying', 'free'][place]}` }, roles[place]));
  /** @param {boolean | null} holds */
  const truth = (holds) => element('td', {}, holds === null ? 'no telling' : String(holds));
  return card('Who is what', element('div', { class: 'scroller', tabindex: 0 }, element('table', {},
    element('thead', {}, element('tr', {}, [...people, ...facts].map((name) => element('th', { scope: 'col' }, name)))),
    element('tbody', {}, solutions.map((solution) => element('tr', {}, solution.roles.map(role), solution.facts.map(truth)))))));
}

/** @param {Island} island */
function readings(island) {
  const items = island.readings.map(([text, reading]) => element('li', {}, element('p', {}, text), element('code', {}, reading)));
  const passed = island.passed_over.map((text) => element('p', { class: 'passed' }, `Passed over: ${text}`));
  return card('How it was read', element('div', { class: 'stack' }, element('ol', { class: 'readings' }, items), passed));
}

/** @param {{depth: number, text: string}[]} lines */
function proof(lines) {
  const items = lines.map(({ depth, text }) => {
    const item = element('li', { 'aria-level': depth + 1 }, text);
    item.style.setProperty('--depth', String(depth));
    return item;
  });
  return card('Why', element('ul', { class: 'proof' }, items));
}
