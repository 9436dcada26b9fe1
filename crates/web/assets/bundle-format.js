// What the file of Download all holds. A value of another shape would be stored, and break its page at every load.
/** @import { Pages, Plays } from './progress.js' */

import { messageOf } from './frame.js';

export const FORMAT = 'knave work 1';

/** @typedef {{place: string, text: string | null, asides: string[], query: string | null} & Plays} Entry */
/** @typedef {{format: string, drafts: Entry[]} & Pages} Bundle */
/** It throws, with the place, if the value is wrong. @typedef {(value: any, place: string) => void} Check */

/** @type {(wanted: string, holds: (value: any) => boolean) => Check} */
const being = (wanted, holds) => (value, place) => {
  if (!holds(value)) throw new Error(`${place || 'it'} should be ${wanted}`);
};

const text = being('a text', (value) => typeof value === 'string');
const count = being('a whole number', (value) => typeof value === 'number' && value === value >>> 0);
const object = being('an object', (value) => value instanceof Object);

/** @type {(check: Check) => Check} */
const orNull = (check) => (value, place) => value === null || check(value, place);

/** @type {(check: Check) => Check} */
const optional = (check) => (value, place) => value === undefined || check(value, place);

/** @type {(check: Check) => Check} */
const listOf = (check) => (value, place) => {
  being('a list', Array.isArray)(value, place);
  for (const [index, item] of value.entries()) check(item, `${place}[${index}]`);
};

/** @type {(fields: Record<string, Check>) => Check} */
const having = (fields) => (value, place) => {
  object(value, place);
  for (const [name, check] of Object.entries(fields)) check(value[name], place ? `${place}.${name}` : name);
};

const counts = listOf(count);

/** @type {Check} */
function sudoku(value, place) {
  having({
    shape: having({ size: count, boxes: orNull(counts), jigsaw: optional(orNull(counts)), cages: optional(listOf(having({ sum: count, cells: counts }))) }),
    cells: listOf(text),
    givens: counts,
    notes: object,
    mode: being('answers, notes or givens', (mode) => ['answers', 'notes', 'givens'].includes(mode)),
  })(value, place);
  listOf(counts)(Object.values(value.notes), `${place}.notes`);
  const cells = value.shape.size ** 2;
  being(`a list of ${cells}`, ({ length }) => length === cells)(value.cells, `${place}.cells`);
}

const bundle = having({
  format: being(`"${FORMAT}"`, (format) => format === FORMAT),
  drafts: listOf(having({
    place: being('a name such as own/draft.pl', (place) => typeof place === 'string' && /^\w+\/./s.test(place)),
    text: orNull(text),
    query: orNull(text),
    asides: listOf(text),
    games: listOf(having({ seed: count, moves: listOf(text) })),
    puzzles: listOf(having({ size: having({ rows: count, columns: count }) })),
  })),
  sudoku: orNull(sudoku),
  knights: listOf(text),
});

/**
 * It throws, in words, if the file cannot be read.
 * @param {File} file
 * @returns {Promise<Bundle>}
 */
export async function readBundle(file) {
  try {
    const value = await new Response(file).json();
    bundle(value, '');
    return value;
  } catch (cause) {
    throw new Error(`${file.name} is not a file from Download all, or it is damaged: ${messageOf(cause)}.`, { cause });
  }
}
