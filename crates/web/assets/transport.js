// The way to the engine: HTTP, to `knave web`. The static site has another file in this one's place.

import { keep, recall } from './storage.js';

let offered = new URLSearchParams(location.search).get('token');
// Out of the address bar, where it would be copied and bookmarked.
if (offered) history.replaceState(null, '', `/${location.hash}`);

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const headers = { authorization: `Bearer ${offered ?? recall('token', '')}` };
  const response = await fetch(`api/${path}`, { ...options, headers }).catch((error) => {
    throw options?.signal?.aborted ? error : new Error('the server does not answer: is `knave web` still running?');
  });
  if (!response.ok) throw new Error(await response.text());
  // Only now, or any link could replace the token of every open tab.
  if (offered && keep('token', offered)) offered = null;
  return response;
}
