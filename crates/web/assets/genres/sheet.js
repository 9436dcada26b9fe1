// A puzzle and all that is written on it, as one flat record, so that any change is a small patch to undo.
//
// Its keys are `id`, `size`, `regions`, `title`, `own` (its clues were set here), and for each thing on the
// grid `clue PLACE`, `wall PLACE`, `mark PLACE KIND` or `pencil PLACE KIND`.
/** @import { Grid, Kind, Mark, Place, Point, Size } from './protocol.js' */

import { endsOf, innerSides, placeOf } from './places.js';

/** @typedef {Record<string, any>} Sheet */
/** `null` removes a key. @typedef {Record<string, any>} Patch */

/** @param {Point} cell */
export const clueKey = (cell) => `clue ${placeOf(cell)}`;

/** @param {Place} place */
export const wallKey = (place) => `wall ${place}`;

/**
 * @param {string} kind
 * @param {Place} place
 */
export const markKey = (kind, place, group = 'mark') => `${group} ${place} ${kind}`;

/**
 * @param {Sheet} sheet
 * @param {'clue' | 'wall' | 'mark' | 'pencil'} group
 */
export function entriesOf(sheet, group) {
  return Object.keys(sheet).filter((key) => key.startsWith(`${group} `)).map((key) => {
    const [, place, ...kind] = key.split(' ');
    return { key, kind: kind.join(' '), place: place.split(',').map(Number), value: sheet[key] };
  });
}

/**
 * Those that the rules have a place for. The others wait, in case the rules are changed back.
 * @param {Sheet} sheet
 * @param {Kind[]} kinds
 * @returns {Mark[]}
 */
export function marksOf(sheet, kinds) {
  const slots = new Set(kinds.flatMap(({ name, places }) => places.map((place) => markKey(name, place))));
  const isFree = (/** @type {Mark} */ { kind, value }) => kinds.some(({ name, sort }) => name === kind && (sort === 'area' || value === 0));
  return entriesOf(sheet, 'mark').filter((mark) => slots.has(mark.key) || isFree(mark)).map(({ kind, place, value }) => ({ kind, place, value }));
}

/**
 * @param {Sheet} sheet
 * @returns {Patch}
 */
export const withoutMarks = (sheet) => Object.fromEntries([...entriesOf(sheet, 'mark'), ...entriesOf(sheet, 'pencil')].map(({ key }) => [key, null]));

/**
 * @param {Mark[]} marks
 * @returns {Patch}
 */
export const withMarks = (marks) => Object.fromEntries(marks.map(({ kind, place, value }) => [markKey(kind, place), value]));

/**
 * @param {Sheet} sheet
 * @param {Patch} patch
 * @returns {Sheet}
 */
export const patched = (sheet, patch) => Object.fromEntries(Object.entries({ ...sheet, ...patch }).filter(([, value]) => value !== null));

/**
 * @param {Sheet} sheet
 * @returns {Grid | null}
 */
export function gridOf(sheet) {
  if (!sheet.size) return null;
  const clues = entriesOf(sheet, 'clue').map(({ place: [row, column], value }) => [row, column, value]);
  return { ...sheet.size, clues: clues.sort((one, other) => one[0] - other[0] || one[1] - other[1]), regions: sheet.regions ?? [] };
}

/**
 * The same for two sheets of one puzzle.
 * @param {Sheet} sheet
 */
export const puzzleOf = (sheet) => JSON.stringify(gridOf(sheet));

/**
 * @param {Place} side
 * @param {Size} size
 */
const indicesOf = (side, { columns }) => endsOf(side).map(({ row, column }) => (row - 1) * columns + column - 1);

/**
 * @param {Grid} grid
 * @param {string | null} title
 * @returns {Sheet}
 */
export function sheetOf({ rows, columns, parameter, clues, regions }, title) {
  const size = { rows, columns, parameter };
  const walls = innerSides(size).filter((side) => new Set(indicesOf(side, size).map((index) => regions[index])).size > 1);
  return patched({ size, regions }, Object.fromEntries([
    ['title', title],
    ...clues.map(([row, column, word]) => [clueKey({ row, column }), word]),
    ...walls.map((side) => [wallKey(side), 1]),
  ]));
}

/**
 * The parts that the walls enclose, numbered as they first occur. A cell that was in no region stays so.
 * @param {Sheet} sheet
 */
function regionsOf(sheet) {
  const { size, regions } = sheet;
  /** @type {number[][]} */
  const neighbours = Array.from({ length: size.rows * size.columns }, () => []);
  for (const side of innerSides(size).filter((side) => !sheet[wallKey(side)])) {
    const [one, other] = indicesOf(side, size);
    neighbours[one].push(other);
    neighbours[other].push(one);
  }
  /** @type {number[]} */
  const numbers = neighbours.map((_, index) => (regions[index] === 0 ? 0 : -1));
  for (let start = 0, count = 0; start < numbers.length; start++) {
    if (numbers[start] >= 0) continue;
    numbers[start] = ++count;
    const reached = [start];
    for (const index of reached) {
      for (const next of neighbours[index].filter((next) => numbers[next] < 0)) {
        numbers[next] = count;
        reached.push(next);
      }
    }
  }
  return numbers;
}

/**
 * A setter's change makes another puzzle, to which the old marks and grade do not belong.
 * @param {Sheet} sheet
 * @param {Patch} patch
 * @returns {Patch}
 */
export function asSetter(sheet, patch) {
  const regions = entriesOf(patch, 'wall').length > 0 ? regionsOf(patched(sheet, patch)) : sheet.regions;
  return { ...withoutMarks(sheet), ...patch, regions, title: null, own: true };
}
