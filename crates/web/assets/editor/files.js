// Choosing a text, opening one from disk and downloading one. The browser does it all: the server writes no files.
/** @import { Shelf } from '../sources.js' */

import { button, element, row } from '../dom.js';
import { Source, onShelf, sources } from '../sources.js';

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
    for (const file of picker.files ?? []) open(file, complain);
    picker.value = '';
  });
  return row(list, picker, button('Open', () => picker.click()), button('Download', () => download(source)));
}

/**
 * @param {File} file
 * @param {(message: string) => void} complain
 */
function open(file, complain) {
  if (file.size > LARGEST_FILE) return complain(`${file.name} is larger than 1 MiB.`);
  // Unlike File.text(), this heeds a byte order mark.
  const reader = new FileReader();
  reader.addEventListener('error', () => complain(`Cannot read ${file.name}: ${reader.error?.message}`));
  reader.addEventListener('load', () => {
    const text = String(reader.result).replace(/\r\n?/g, '\n');
    const bad = text.split('\n').findIndex((line) => line.includes('\0') || line.includes('\ufffd'));
    if (bad >= 0) return complain(`Line ${bad + 1} of ${file.name} is not text in UTF-8 or UTF-16.`);
    let name = file.name;
    for (let copy = 2; sources.has(`own/${name}`); copy++) name = file.name.replace(/(\.[^.]*)?$/, `-${copy}$1`);
    const source = new Source('own', name, '');
    source.edit(text);
    go(source.id);
  });
  reader.readAsText(file);
}

/** @param {Source} source */
function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
