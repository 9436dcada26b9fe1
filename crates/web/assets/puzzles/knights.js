// Knights and knaves: the text, how it was read, who is what, and why.
/** @import { Island } from './protocol.js' */

import { Lane } from '../api.js';
import { button, counted, element, field, fill, form, row } from '../dom.js';
import { Status, frame } from '../frame.js';
import { Kept } from '../storage.js';
import { keptField } from './kept-field.js';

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
  const text = element('textarea', { rows: 8, class: 'prose' }, EXAMPLES['Three people']);
  const findings = element('div', { class: 'stack' });

  const solve = () => status.during('Solving…', async () => {
    findings.replaceChildren();
    const island = await lane.run('knights', { text: text.value });
    const count = island.solutions.length;
    if (count === 0) status.say('bad', 'There is no solution: this is a paradox.');
    else status.say('good', island.complete ? `${counted(count, 'solution')}.` : `Here are ${count} of the solutions.`);
    fill(findings, count > 0 && cast(island), readings(island), island.proof && proof(island.proof));
  });

  const write = keptField(text, 'knights', lifetime, () => {
    lane.stop();
    findings.replaceChildren();
    status.say('plain', 'Press Solve, or Ctrl+Enter.');
  });
  text.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) solve();
  });

  /** Typed puzzles that an example has taken the place of, the latest last. */
  const aside = new Kept('knights:aside', /** @type {string[]} */ ([]), lifetime);
  const back = button('Back to your puzzle', () => swap(aside.value.at(-1) ?? '', (typed) => [...typed, ...aside.value.slice(0, -1)]), { class: 'chip' });
  const offerBack = () => (back.hidden = aside.value.length === 0);
  aside.addEventListener('follow', offerBack);

  /**
   * @param {string} puzzle
   * @param {(typed: string[]) => string[]} putAside Gives all that are then aside, from the present text if it was typed.
   */
  function swap(puzzle, putAside) {
    aside.value = putAside([text.value].filter((present) => present.trim() && !Object.values(EXAMPLES).includes(present)));
    write(puzzle);
    offerBack();
    solve();
  }

  const examples = Object.entries(EXAMPLES).map(([name, puzzle]) => button(name, () => swap(puzzle, (typed) => [...aside.value, ...typed]), { class: 'chip' }));
  text.value ||= EXAMPLES['Three people'];
  offerBack();
  solve();
  return frame({
    title: 'Knights and knaves',
    lead: 'Knights always tell the truth, and knaves always lie. Write the puzzle in plain English.',
    rules: 'rules/knights.pl',
    libraries: ['knights'],
  }, element('div', { class: 'split even' },
    form(solve,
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
