// What a link opens at. Loading a program runs its directives, so the engine is sent nothing until a click.
/** @import { Shared } from './link.js' */

import { button, element, fill, row } from '../dom.js';
import { Status } from '../frame.js';
import { Code } from './code.js';
import { unpack } from './link.js';

/**
 * @param {string} code
 * @param {AbortSignal} lifetime
 * @param {(shared: Shared, runs: boolean) => void} accept
 */
export function preview(code, lifetime, accept) {
  const root = element('div', { class: 'page preview' });
  unpack(code).then((shared) => {
    const view = new Code(shared.text, shared.name.endsWith('.co'), lifetime);
    view.box.readOnly = true;
    fill(root,
      element('header', { class: 'heading' },
        element('h1', {}, shared.name),
        element('p', {}, 'This link carries a program, which has not been run. Either button loads it as a new draft, beside yours.')),
      shared.query && !shared.plays && element('p', {}, 'Its query is ', element('code', {}, shared.query)),
      row(button(shared.plays ? 'Play' : 'Run', () => accept(shared, true), { class: 'primary' }), button('Edit', () => accept(shared, false))),
      view.root);
  }, (error) => {
    const status = new Status();
    status.fail(error);
    fill(root, status.root, element('a', { href: '#editor' }, 'Go to the editor'));
  });
  return root;
}
