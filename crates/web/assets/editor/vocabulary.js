// The names that completion offers: the program's own, and then the engine's.
/** @import { Source } from '../sources.js' */

import { Lane } from '../api.js';

/** @typedef {{name: string, hint: string}} Offer */

const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
const PROLOG_HEAD = /^\p{Ll}[\p{L}\p{N}_]*/gmu;
const COSMOS_HEAD = /(?<=\b(?:rel|function|fun|void|bool) )[\p{L}_][\p{L}\p{N}_]*/gu;

/** For Cosmos and for Prolog. They are asked for once they are first wanted. @type {Map<boolean, Promise<Offer[]>>} */
const engineOffers = new Map();

/** @param {boolean} cosmos */
async function askEngine(cosmos) {
  /** @type {Map<string, string[]>} */
  const arities = new Map();
  try {
    for (const [name, arity] of await new Lane(new AbortController().signal).run('names', { cosmos })) {
      arities.set(name, [...(arities.get(name) ?? []), `/${arity}`]);
    }
  } catch {
    // The program's own names can still be offered, and the next key asks again.
    engineOffers.delete(cosmos);
  }
  return [...arities].map(([name, each]) => ({ name, hint: each.join(' ') }));
}

/**
 * The longer names that begin so.
 * @param {Source} source
 * @param {string} start
 * @returns {Promise<Offer[]>}
 */
export async function offersFor({ text, isCosmos }, start) {
  if (!engineOffers.has(isCosmos)) engineOffers.set(isCosmos, askEngine(isCosmos));
  /** @param {string} name */
  const fits = (name) => name.startsWith(start) && name !== start;
  /** @type {(pattern: RegExp, hint: string) => Offer[]} */
  const own = (pattern, hint) => [...new Set(text.match(pattern)?.filter(fits))].map((name) => ({ name, hint }));
  const builtIn = (await engineOffers.get(isCosmos) ?? []).filter(({ name }) => fits(name)).sort((one, other) => one.name.length - other.name.length);
  const seen = new Set();
  return [...own(isCosmos ? COSMOS_HEAD : PROLOG_HEAD, 'yours'), ...builtIn, ...own(WORD, '')].filter(({ name }) => !seen.has(name) && seen.add(name));
}
