// Whether a game is fair: the report of `knave game balance`, with its charts.
/** @import { Program } from '../protocol.js' */
/** @import { Report } from './protocol.js' */

import { Lane, randomSeed } from '../api.js';
import { VERBATIM, button, element, field, fill, form, row, select } from '../dom.js';
import { Status, sentence } from '../frame.js';

/** @type {[string, string][]} */
const COUNTS = [['', 'To suit the game'], ['20', '20'], ['100', '100'], ['1000', '1,000']];

/**
 * @param {Program} program
 * @param {AbortSignal} lifetime
 * @param {() => unknown} leave
 */
export function balance(program, lifetime, leave) {
  const [lane, status, findings] = [new Lane(lifetime), new Status(), element('div', { class: 'stack' })];
  const players = element('input', { class: 'code', placeholder: 'such as random, mcts:100', ...VERBATIM });
  const games = select(COUNTS, '', () => {});
  const stop = button('Stop', () => {
    lane.stop();
    status.say('plain', 'Stopped.');
  }, { disabled: true });
  let [address, running] = ['', 0];
  lifetime.addEventListener('abort', () => URL.revokeObjectURL(address));

  /**
   * @param {Report} report
   * @param {number} seed
   */
  function show({ verdict, charts, warnings }, seed) {
    URL.revokeObjectURL(address);
    // As an image it cannot become a part of the page.
    address = URL.createObjectURL(new Blob([charts], { type: 'image/svg+xml' }));
    status.say('plain', verdict.map((line) => element('p', {}, line)));
    fill(findings,
      warnings.map((warning) => element('p', { class: 'notice' }, sentence(warning))),
      element('div', { class: 'scroller', tabindex: 0 }, element('img', { class: 'charts', src: address, alt: 'Charts of wins, first moves and the lengths of games' })),
      element('p', { class: 'aside' }, `Seed ${seed}. `, element('a', { href: address, download: 'balance.svg' }, 'Save the charts')));
  }

  async function measure() {
    const seed = randomSeed();
    const names = players.value.split(',').map((name) => name.trim()).filter(Boolean);
    findings.replaceChildren();
    [running, stop.disabled] = [running + 1, false];
    await status.during('Playing a few games to see what they cost…', async () => {
      show(await lane.run('balance', { program, players: names, games: Number(games.value) || null, seed }, (event, reply) => {
        // A reply that fails would leave the job waiting.
        if (event.event === 'waiting') reply(null).catch((error) => status.fail(error));
        if (event.event !== 'progress') return;
        const { played, games: max } = event.value;
        status.say('busy', element('progress', { value: played, max }), ` ${played} of ${max} games`);
      }), seed);
    });
    running -= 1;
    stop.disabled = running === 0;
  }

  status.say('plain', 'Computers play many games, to see whether a seat is ahead, whether skill pays, and whether the first move matters.');
  return element('div', { class: 'stack balance' },
    form(measure, row(
      field('Players, if not those that suit the game', players),
      field('Games', games),
      element('button', { class: 'primary' }, 'Measure'),
      stop,
      button('Back to the game', leave))),
    status.root,
    findings);
}
