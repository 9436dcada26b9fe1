// The 24 game: four cards, an answer to try, and the solutions.

import { Lane, randomSeed } from '../api.js';
import { VERBATIM, button, counted, element, field, fill, form, row, select } from '../dom.js';
import { Status, frame, sentence } from '../frame.js';
import { Kept } from '../storage.js';
import { keptField } from './kept-field.js';

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
const SUITS = ['♠', '♥', '♣', '♦'];

/** @param {AbortSignal} lifetime */
export function twentyFourPage(lifetime) {
  const [lane, status] = [new Lane(lifetime), new Status()];
  const answer = element('input', { class: 'code', placeholder: 'such as (1 + 2 + 3) * 4', ...VERBATIM });
  const list = element('ul', { class: 'solutions', 'aria-label': 'Solutions' });
  const ranks = RANKS.map((rank, index) => /** @type {[string, string]} */ ([String(index + 1), rank]));
  /** @type {HTMLSelectElement[]} */
  const cards = SUITS.map(() => select(ranks, '1', () => lay(values())));
  const values = () => cards.map(({ value }) => Number(value));

  const dealt = new Kept('24', [2, 4, 7, 12], lifetime);
  const write = keptField(answer, '24:answer', lifetime, prompt);
  dealt.addEventListener('follow', show);

  /** Takes back a verdict, and any that is on its way. */
  function prompt() {
    const hand = dealt.value;
    lane.stop();
    status.say('plain', `Make 24 from ${hand.slice(0, -1).join(', ')} and ${hand.at(-1)}.`);
  }

  function show() {
    dealt.value.forEach((value, index) => (cards[index].value = String(value)));
    list.replaceChildren();
    prompt();
  }

  /** @param {number[]} hand */
  function lay(hand) {
    dealt.value = hand;
    write('');
    show();
  }

  const deal = () => status.during('Dealing…', async () => lay(await lane.run('deal', { seed: randomSeed() })));

  const attempt = () => status.during('Checking…', async () => {
    if (!answer.value.trim()) throw new Error('write an answer first');
    const { right, remark } = await lane.run('attempt', { hand: values().join(' '), text: answer.value });
    status.say(right ? 'good' : 'bad', sentence(remark));
  });

  const reveal = () => status.during('Solving…', async () => {
    const { solutions, complete } = await lane.run('solutions', { hand: values().join(' ') });
    fill(list, solutions.map((solution) => element('li', {}, solution)));
    if (solutions.length === 0) status.say('bad', 'These cards cannot make 24.');
    else status.say('plain', `${complete ? '' : 'The first '}${counted(solutions.length, 'solution')}.`);
  });

  show();
  const hand = cards.map((card, index) => {
    card.ariaLabel = `Card ${index + 1}`;
    return element('div', { class: 'playing-card', 'data-suit': `${SUITS[index]}\ufe0e` }, card);
  });
  return frame({
    title: 'The 24 game',
    lead: 'Use each card once, with + − × ÷ and brackets. Choose a card to change it.',
    rules: 'rules/twenty_four.pl',
    libraries: ['twenty_four'],
  }, element('div', { class: 'split' },
    element('div', { class: 'hand' }, hand),
    form(attempt,
      field('Your answer', answer),
      row(element('button', { class: 'primary' }, 'Try it'), button('Show solutions', reveal), button('Deal', deal)),
      status.root,
      list)));
}
