// Choosing a text, opening one from disk and downloading one. The server decodes files, and writes none.
/** @import { Decoded } from '../protocol.js' */
/** @import { Shelf } from '../sources.js' */

import { request } from '../api.js';
import { button, element, row } from '../dom.js';
import { messageOf } from '../frame.js';
import { Source, onShelf, sources } from '../sources.js';
import { highlight } from './highlight.js';

const LARGEST_FILE = 1 << 20;

/** @type {[Shelf, string][]} */
const SHELVES = [['file', 'On disk'], ['own', 'Your drafts'], ['examples', 'Examples'], ['games', 'Games'], ['rules', 'Libraries']];

/** @param {string} id */
export const addressOf = (id) => `editor/${encodeURIComponent(id).replace('%2F', '/')}`;

/** @param {string} id */
const go = (id) => (location.hash = addressOf(id));

/**
 * @param {Source} source
 * @param {(message: string) => void} complain
 */
export function fileBar(source, complain) {
  const groups = SHELVES.filter(([shelf]) => onShelf(shelf).length > 0).map(([shelf, label]) =>
    element('optgroup', { label }, onShelf(shelf).map(({ id, name }) => new Option(name, id, false, id === source.id))));
  /** @type {HTMLSelectElement} */
  const list = element('select', { 'aria-label': 'File', 'data-landing': true, change: () => go(list.value) }, groups);
  const picker = element('input', { type: 'file', accept: '.pl,.pro,.prolog,.co,.txt', hidden: true });
  picker.addEventListener('change', () => {
    for (const file of picker.files ?? []) open(file).catch((error) => complain(messageOf(error)));
    picker.value = '';
  });
  return row(list, picker, button('Open', () => picker.click()), button('Download', () => download(source)));
}

/**
 * The text of a file. It throws if bytes did not decode, unless they are all in comments.
 * @param {string} name
 * @param {Decoded} decoded
 */
export function checked(name, { text, undecoded }) {
  if (text.includes('\0')) throw new Error(`${name} is not text in UTF-8, or in UTF-16 with a byte order mark.`);
  if (!undecoded) return text;
  for (const [index, tokens] of highlight(text, name.endsWith('.co')).entries()) {
    const code = tokens.flatMap(([kind, part]) => [...part].map((character) => kind !== 'comment' && character));
    const column = code.indexOf('\ufffd') + 1;
    if (column > 0) throw new Error(`In line ${index + 1} of ${name}, character ${column} is not valid ${undecoded}: save the file as UTF-8.`);
  }
  return text;
}

/** @param {File} file */
async function open(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than 1 MiB.`);
  const body = await file.arrayBuffer();
  const text = checked(file.name, await (await request('text', { method: 'POST', body })).json());
  let name = file.name;
  for (let copy = 2; sources.has(`own/${name}`); copy++) name = file.name.replace(/(\.[^.]*)?$/, `-${copy}$1`);
  const source = new Source('own', name, '');
  source.edit(text);
  go(source.id);
}

/** @param {Source} source */
function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
