// The shipped games. Any other is played from the editor, at the same table.

import { element } from '../dom.js';
import { capitalised, frame } from '../frame.js';
import { onShelf, sources } from '../sources.js';
import { keep, recall } from '../storage.js';
import { nearest } from './nearest.js';
import { Table } from './table.js';

/** @type {Record<string, string | undefined>} */
const TITLES = { connect4: 'Connect Four', kuhn: 'Kuhn poker', leduc: 'Leduc poker', tictactoe: 'Tic-tac-toe' };

/**
 * @param {AbortSignal} lifetime
 * @param {string} name
 */
export function gamesPage(lifetime, name) {
  const games = onShelf('games');
  /** @param {{name: string}} game */
  const stem = (game) => game.name.replace(/\.pl$/, '');
  /** @param {{name: string}} game */
  const title = (game) => TITLES[stem(game)] ?? capitalised(stem(game));
  const named = sources.get(`games/${name}.pl`);
  const source = named ?? sources.get(`games/${recall('game', 'chess')}.pl`) ?? games[0];
  const meant = name && !named && nearest(name, games, (game) => [stem(game), title(game)]);
  keep('game', stem(source));
  const links = games.map((game) => {
    const current = game === source && { 'aria-current': 'page', 'data-landing': true };
    return element('a', { href: `#games/${stem(game)}`, ...current }, title(game));
  });
  const table = new Table(source, lifetime);
  table.refresh();
  return frame({
    title: 'Games',
    lead: 'Click or drag, or Tab to the board for the arrows and Enter. The board and every move come from a rule file.',
    rules: `${source.id}?play`,
    libraries: [stem(source), 'grid'],
  }, element('nav', { class: 'tabs game-list', 'aria-label': 'Games' }, links, element('a', { href: '#editor/examples/frogs.pl?play' }, 'Your own')),
  name && !named && element('p', { class: 'notice' }, `There is no game called ${name}.`,
    meant ? [' Did you mean ', element('a', { href: `#games/${stem(meant)}` }, title(meant)), '?'] : []),
  table.root);
}
