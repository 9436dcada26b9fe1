// All the drafts as one file, which carries them to another address or browser.

import { download } from './dom.js';
import { addDraft, sourceAt, sources } from './sources.js';

const FORMAT = 'knave drafts 1';

/** @typedef {{place: string, text: string | null, asides: string[], query: string | null}} Entry */

export function downloadDrafts() {
  /** @type {Entry[]} */
  const drafts = [...sources.values()]
    .map(({ place, isEdited, text, asides, query }) => ({ place, text: isEdited ? text : null, asides, query }))
    .filter(({ text, asides }) => text !== null || asides.length > 0);
  download('knave-drafts.json', JSON.stringify({ format: FORMAT, drafts }, null, 1));
}

/** @param {unknown} value */
const isText = (value) => typeof value === 'string';

/** @param {any} entry */
const isEntry = (entry) => isText(entry?.place) && /^\w+\/./s.test(entry.place)
  && [entry.text, entry.query].every((it) => it === null || isText(it)) && Array.isArray(entry.asides) && entry.asides.every(isText);

/**
 * Adds a file's drafts to those that are here, and replaces none. Gives how many it had, and how many of
 * those were put aside since their file has another draft here.
 * @param {File} file
 */
export async function openDrafts(file) {
  const bundle = await new Response(file).json().catch(() => null);
  if (bundle?.format !== FORMAT || !Array.isArray(bundle.drafts) || !bundle.drafts.every(isEntry)) {
    throw new Error(`${file.name} is not a file of drafts from Download all, or it is damaged.`);
  }
  let [opened, putAside] = [0, 0];
  for (const { place, text, asides, query } of /** @type {Entry[]} */ (bundle.drafts)) {
    let source = sourceAt(place);
    if (text !== null) {
      opened++;
      if (!source.isEdited || source.text === text) {
        source.receive(text);
      } else if (source.isOwn) {
        source = addDraft(source.name, text);
      } else {
        source.putAside(text);
        putAside++;
      }
    }
    for (const aside of asides) source.putAside(aside);
    source.query ??= query;
  }
  return { opened, putAside };
}
