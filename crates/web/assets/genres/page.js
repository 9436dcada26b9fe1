// The shipped genres of grid puzzle. Any other is played from the editor, in the same view.
/** @import { Source } from '../sources.js' */

import { element } from '../dom.js';
import { frame } from '../frame.js';
import { onShelf, sources } from '../sources.js';
import { keep, recall } from '../storage.js';
import { addressOf } from './panels.js';
import { PuzzleView } from './view.js';

/** @param {Source} genre */
const titleOf = ({ name, original }) => /^% (.+?): /.exec(original)?.[1] ?? name;

/**
 * @param {AbortSignal} lifetime
 * @param {string} argument A genre's name, and perhaps `?puzzle=` and a puzzle.
 */
export function genresPage(lifetime, argument) {
  const [, name, puzzle] = /^([^?]*)(?:\?(?:puzzle=)?(.*))?$/s.exec(argument) ?? [];
  const genres = onShelf('genres');
  const named = sources.get(`genres/${name || recall('genre', 'slitherlink')}.pl`);
  const source = named ?? genres[0];
  keep('genre', source.name.replace(/\.pl$/, ''));
  const links = genres.map((genre) => {
    const current = genre === source && { 'aria-current': 'page', 'data-landing': true };
    return element('a', { href: addressOf(genre.name), ...current }, titleOf(genre));
  });
  const edited = element('p', { class: 'notice', hidden: !source.isEdited }, 'This follows your changes to ', element('a', { href: `#editor/${source.id}` }, source.name), '.');
  const view = new PuzzleView(source, lifetime);
  view.refresh();
  if (puzzle && named) {
    const link = location.hash;
    // Out of the address, or a reload would bring it back in place of whatever came after it.
    view.read(puzzle).then((isRead) => isRead && location.hash === link && history.replaceState(null, '', addressOf(source.name)));
  }
  source.addEventListener('follow', () => {
    edited.hidden = !source.isEdited;
    view.refresh();
  }, { signal: lifetime });
  return frame({
    title: 'Puzzles',
    lead: 'Solve one, or set your own. Each genre is a page of rules, and all else follows from those.',
    rules: `${source.id}?play`,
    libraries: ['puzzle'],
  }, edited,
  element('nav', { class: 'tabs', 'aria-label': 'Genres' }, links, element('a', { href: '#editor/examples/kurodoko.pl?play' }, 'Your own')),
  name && !named && element('p', { class: 'notice' }, `There is no genre called ${name}.`),
  view.root);
}
