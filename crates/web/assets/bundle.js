// All the drafts, puzzles and games as one file, which carries them to another address or browser.
/** @import { Bundle } from './bundle-format.js' */

import { FORMAT, readBundle } from './bundle-format.js';
import { download } from './dom.js';
import { addPages, addPlays, pages, playsOf } from './progress.js';
import { addDraft, sourceAt, sources } from './sources.js';

/** @returns {Bundle} */
function bundled() {
  const drafts = [...sources.values()]
    .map(({ id, place, isEdited, text, asides, query }) => ({ place, text: isEdited ? text : null, asides, query, ...playsOf(id) }))
    .filter(({ text, asides, games, puzzles }) => text !== null || asides.length + games.length + puzzles.length > 0);
  return { format: FORMAT, drafts, ...pages() };
}

export function hasWork() {
  const { drafts, sudoku, knights } = bundled();
  return drafts.length + knights.length > 0 || sudoku !== null;
}

export const downloadAll = () => download('knave-work.json', JSON.stringify(bundled(), null, 1));

/**
 * Adds a file's work to what is here, and loses none of that. Gives how many drafts it had, how many of those were
 * put aside since their file has another draft here, and how many puzzles and games it had.
 * @param {File} file
 */
export async function openBundle(file) {
  const bundle = await readBundle(file);
  let [opened, putAside, played] = [0, 0, bundle.knights.length + Number(bundle.sudoku !== null)];
  for (const { place, text, asides, query, games, puzzles } of bundle.drafts) {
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
    addPlays(source.id, { games, puzzles });
    played += games.length + puzzles.length;
  }
  addPages(bundle);
  return { opened, putAside, played };
}
