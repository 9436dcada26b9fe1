// A program and its query in an address. They follow the `#`, so no server is sent them.

import { VERBATIM, button, element, fill } from '../dom.js';
import { messageOf } from '../frame.js';
import { draftName } from './drafts.js';

/** @typedef {{name: string, text: string, query: string, plays: boolean}} Shared */

/** What the argument of such an address begins with. */
export const LINK = 'link/';

/** Bytes, before they are compressed. */
const LARGEST = 1 << 20;

const DAMAGED = 'This link is damaged. A part of it may have been lost when it was copied, so ask for it again.';

/** @param {Shared} shared */
async function pack(shared) {
  const plain = new Blob([JSON.stringify(shared)]);
  if (plain.size > LARGEST) throw new Error('A link carries at most 1 MiB, so use Download for this program.');
  // This format ends with a checksum, by which a damaged link is known.
  const bytes = new Uint8Array(await new Response(plain.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer());
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${location.origin}${location.pathname}#editor/${LINK}${code}`;
}

/** @param {string} code */
async function inflate(code) {
  // Mail wraps a long link, and the sentence around it may leave a full stop or a bracket.
  const clean = code.replace(/\s/g, '').replace(/[.,;:!?)>\]'"]{1,8}$/, '').replaceAll('-', '+').replaceAll('_', '/');
  const bytes = Uint8Array.from(atob(clean), (character) => character.charCodeAt(0));
  const [inflater, pieces] = [new DecompressionStream('deflate'), /** @type {BlobPart[]} */ ([])];
  // A little at a time, since each piece is inflated whole, to as much as a thousand times its size.
  let [next, size] = [0, 0];
  const feed = new ReadableStream({ pull: (stream) => (next < bytes.length ? stream.enqueue(bytes.slice(next, (next += 1024))) : stream.close()) });
  const reader = feed.pipeThrough(inflater).getReader();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    if ((size += piece.value.length) > LARGEST) return reader.cancel().then(() => null);
    pieces.push(piece.value);
  }
  return { ...JSON.parse(await new Blob(pieces).text()) };
}

/**
 * It throws, in words, if the link cannot be read.
 * @param {string} code
 * @returns {Promise<Shared>}
 */
export async function unpack(code) {
  const fields = await inflate(code).catch(() => ({}));
  if (!fields) throw new Error('This link holds more than 1 MiB, which is more than a program may have.');
  const { name, text, query, plays } = fields;
  if (![name, text, query].every((field) => typeof field === 'string')) throw new Error(DAMAGED);
  return { name: draftName(name), text: text.replace(/\r\n?/g, '\n'), query: query.replace(/[\r\n]/g, ' '), plays: plays === true };
}

/**
 * Shows the link, and copies it if the browser allows.
 * @param {Shared} shared
 * @param {HTMLElement} panel
 */
export async function offerLink(shared, panel) {
  const close = button('Close', () => panel.replaceChildren());
  try {
    const value = await pack({ ...shared, name: draftName(shared.name) });
    const box = element('input', { 'aria-label': 'Link', readonly: true, value, ...VERBATIM });
    const words = element('span', { class: 'aside', role: 'status' }, 'Copy this link.');
    const isLocal = ['127.0.0.1', 'localhost'].includes(location.hostname);
    fill(panel, element('div', { class: 'tools link-bar' }, box, close, words,
      isLocal && element('span', { class: 'aside' }, 'It opens only where knave runs at this same address.')));
    box.focus();
    box.select();
    navigator.clipboard?.writeText(value).then(() => (words.textContent = 'Copied.'), () => {});
  } catch (error) {
    fill(panel, element('div', { class: 'tools' }, element('span', { class: 'complaint', role: 'alert' }, messageOf(error)), close));
  }
}
