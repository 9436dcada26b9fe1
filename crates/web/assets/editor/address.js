// The editor's addresses.
/** @import { Child } from '../dom.js' */

/** @param {string} id */
export const addressOf = (id) => `editor/${encodeURIComponent(id).replace('%2F', '/')}`;

/** What the next editor is to say when it opens. @type {Child[]} */
export const greeting = [];

/**
 * Opens a source in the editor, afresh if it is already there.
 * @param {string} id
 * @param {...Child} words
 */
export function go(id, ...words) {
  greeting.splice(0, Infinity, ...words);
  if (location.hash === `#${addressOf(id)}`) dispatchEvent(new HashChangeEvent('hashchange'));
  else location.hash = addressOf(id);
}
