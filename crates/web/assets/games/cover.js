// What stands in for a game while two people change places at one page.
/** @import { Position } from './protocol.js' */

import { element } from '../dom.js';

/** @param {string[]} sides */
export const lookAway = (sides) => `${sides.join(' and ')}, look away.`;

/**
 * The cover can take the focus but its button does not, so the last person's second press of a key
 * cannot lift it. Nor can the second half of a double click.
 * @param {Position} position
 * @param {() => unknown} lift
 */
export function cover({ confidant, excluded }, lift) {
  const click = (/** @type {MouseEvent} */ { detail }) => detail < 2 && lift();
  return element('section', { class: 'card stack cover', tabindex: -1 },
    element('p', { role: 'alert' }, `Only ${confidant} may see this: ${lookAway(excluded)}`),
    element('button', { type: 'button', class: 'primary', click }, 'Ready'));
}
