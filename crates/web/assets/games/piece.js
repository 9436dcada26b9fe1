// How a piece, a card's face or a mark is drawn.
/** @import { Piece } from './protocol.js' */

import { element } from '../dom.js';

/** The colours that follow the theme. Any other name is left to CSS. */
const THEMED = ['red', 'green', 'blue', 'yellow'];

/**
 * @param {HTMLElement | SVGElement} target
 * @param {string} property
 * @param {string | null} colour
 */
export function paint(target, property, colour) {
  if (colour && CSS.supports('color', colour)) target.style.setProperty(property, THEMED.includes(colour) ? `var(--${colour})` : colour);
  else target.style.removeProperty(property);
}

/** @param {Piece} piece */
export function drawPiece({ glyph, colour }) {
  // The hollow chessmen cannot be coloured in, so their solid twins stand in. U+FE0E asks for no emoji.
  const isChessman = /^[♔-♟]$/.test(glyph);
  const solid = glyph.replace(/^[♔-♙]$/, (hollow) => String.fromCharCode(hollow.charCodeAt(0) + 6));
  const attributes = { class: 'piece', 'data-colour': colour, 'data-round': /^[●○⬤]$/.test(glyph), 'aria-hidden': 'true' };
  const drawn = element('span', attributes, isChessman ? `${solid}\ufe0e` : glyph);
  drawn.style.setProperty('--length', String([...glyph].length));
  paint(drawn, '--colour', colour);
  return drawn;
}
