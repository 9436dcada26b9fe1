// The shipped genres of grid puzzle.

import { element } from '../dom.js';

export function genresPage() {
  return element('div', { class: 'page' }, element('h1', {}, 'Puzzles'));
}
