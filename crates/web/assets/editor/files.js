// Choosing a text, and opening one from disk. The server decodes files, and writes none.
/** @import { Decoded } from '../protocol.js' */
/** @import { Shelf, Source } from '../sources.js' */

import { request } from '../transport.js';
import { openBundle } from '../bundle.js';
import { button, counted, download, element, fill } from '../dom.js';
import { messageOf } from '../frame.js';
import { addDraft, onShelf } from '../sources.js';
import { go } from './address.js';
import { Lines } from './lines.js';

const [LARGEST_FILE, LARGEST_BUNDLE] = [1 << 20, 32 << 20];

/** @type {[Shelf, string][]} */
const SHELVES = [
  ['file', 'On disk'], ['own', 'Your drafts'], ['stray', 'Drafts of files that are not here'],
  ['examples', 'Examples'], ['games', 'Games'], ['genres', 'Puzzles'], ['rules', 'Libraries'],
];

/**
 * @param {Source} source
 * @param {AbortSignal} lifetime
 */
export function fileList(source, lifetime) {
  /** @type {HTMLSelectElement} */
  const list = element('select', { 'aria-label': 'File', 'data-landing': true, change: () => go(list.value) });
  let drawn = '';
  const draw = () => {
    const shelves = SHELVES.map(([shelf, label]) => ({ label, items: onShelf(shelf) })).filter(({ items }) => items.length > 0);
    const ids = shelves.flatMap(({ items }) => items.map(({ id }) => id)).join('\n');
    if (ids === drawn) return;
    drawn = ids;
    fill(list, shelves.map(({ label, items }) => element('optgroup', { label }, items.map(({ id, name }) => new Option(name, id)))));
    list.value = source.id;
  };
  for (const occasion of ['kept', 'storage', 'focus']) addEventListener(occasion, draw, { signal: lifetime });
  draw();
  return list;
}

/**
 * The buttons Open and Download.
 * @param {Source} source
 * @param {(message: string) => void} complain
 */
export function fileButtons(source, complain) {
  const picker = element('input', { type: 'file', accept: '.pl,.pro,.prolog,.co,.txt,.json', hidden: true });
  picker.addEventListener('change', () => {
    for (const file of picker.files ?? []) {
      (/\.json$/i.test(file.name) ? openAll(file, source) : open(file)).catch((error) => complain(messageOf(error)));
    }
    picker.value = '';
  });
  return [picker, button('Open', () => picker.click()), button('Download', () => download(source.name, source.text))];
}

/**
 * The text of a file. It throws if bytes did not decode, unless they are all in comments.
 * @param {string} name
 * @param {Decoded} decoded
 */
export function checked(name, { text, undecoded }) {
  if (text.includes('\0')) throw new Error(`${name} is not text in UTF-8, or in UTF-16 with a byte order mark.`);
  if (!undecoded) return text;
  const lines = new Lines(text, name.endsWith('.co'));
  for (const index of lines.all.keys()) {
    const code = lines.tokens(index).flatMap(([kind, part]) => [...part].map((character) => kind !== 'comment' && character));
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
  go(addDraft(file.name, text).id);
}

/**
 * @param {File} file
 * @param {Source} shown
 */
async function openAll(file, shown) {
  if (file.size > LARGEST_BUNDLE) throw new Error(`${file.name} is larger than 32 MiB.`);
  const { opened, putAside, played } = await openBundle(file);
  go(shown.id, `${counted(opened, 'draft')} opened.`,
    putAside > 0 && ` Since you have other changes here, ${putAside} went under Earlier drafts.`,
    played > 0 && ' The puzzles and games are on their pages: look for Earlier puzzles, Previous game and Back to your puzzle.');
}
