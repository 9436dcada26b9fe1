// What is drawn over a puzzle: marks, notes, the cursor, and whatever a verdict points at.
/** @import { Item } from './canvas.js' */
/** @import { Kind, Layout, Mark, Place, Point, Shape, Verdict } from './protocol.js' */
/** @import { Sheet } from './sheet.js' */

import { TOP } from './canvas.js';
import { endsOf, idOf, innerSides, middleOf, placeOf } from './places.js';
import { clueKey, entriesOf, markKey, marksOf } from './sheet.js';

/** @param {Kind} kind */
export const isNumeric = ({ look }) => look === 'number' || look === 'area_size';

/**
 * A box around the cells of a place, or around the middle of its side or link.
 * @param {Place} place
 * @param {string} style
 * @returns {Item}
 */
export function box(place, style, { inset = 5, layer = TOP } = {}) {
  const [top, left, bottom, right] = place;
  const [height, width] = [bottom - top, right - left].map((span) => 100 * (span + 1) - 2 * inset);
  const path = `M${inset - 50} ${inset - 50}h${width}v${height}h${-width}z`;
  return { id: `box ${place} ${style} ${inset}`, shapes: [{ layer, attributes: [['d', path]] }], at: { row: top, column: left }, style };
}

/**
 * @param {Point} at
 * @param {string} text
 * @param {string} style
 * @returns {Item}
 */
export function label(at, text, style, size = 0.3) {
  /** @type {Shape} */
  const shape = { layer: TOP, attributes: [['y', '35']], text };
  return { id: `label ${idOf(at)} ${text} ${style}`, shapes: [shape], at, style, scale: Math.min(size, 1.5 / text.length) };
}

/**
 * @param {Shape[][]} stamps
 * @param {Place} side
 * @param {string} style
 * @returns {Item}
 */
const line = (stamps, side, style) => ({ id: `line ${side} ${style}`, shapes: stamps[side[2] - side[0]], at: endsOf(side)[0], style });

/** @param {Place} area */
function sidesAround([top, left, bottom, right]) {
  const sides = [];
  for (let row = top; row <= bottom; row++) sides.push([row, left - 1, row, left], [row, right, row, right + 1]);
  for (let column = left; column <= right; column++) sides.push([top - 1, column, top, column], [bottom, column, bottom + 1, column]);
  return sides;
}

/**
 * @param {Layout} layout
 * @param {Sheet} sheet
 * @param {Mark} mark
 * @param {string} style
 * @returns {Item[]}
 */
function ofMark(layout, sheet, { kind: name, place, value }, style) {
  const kind = layout.kinds.find((kind) => kind.name === name);
  if (!kind) return [];
  if (kind.sort === 'area') return [box(place, `area ${style}`, { inset: 0, layer: 0 }), ...sidesAround(place).map((side) => line(layout.sides, side, style))];
  const [id, [at, end], text] = [`${markKey(name, place)} ${value} ${style}`, endsOf(place), String(value)];
  const stamp = kind.stamps[`${end.row - at.row},${end.column - at.column},${isNumeric(kind) ? 10 ** (text.length - 1) : value}`];
  if (stamp?.shapes.length) return [{ id, shapes: stamp.shapes, at, style, text: isNumeric(kind) ? text : undefined, isDark: stamp.dark && style === 'mark' }];
  if (isNumeric(kind)) return [label(at, text, style, 0.6)];
  // A clue would hide a dot.
  if (kind.sort === 'cell' && sheet[clueKey(at)]) return [box(place, `cleared ${style}`, { inset: 12, layer: 0 })];
  return [{ id, at: middleOf(place), style: `note ${style}`, ...(kind.sort === 'cell' ? { shapes: layout.point } : { shapes: layout.cross, scale: 0.5 }) }];
}

/**
 * Where numbers are the sizes of areas, a line parts each two that differ.
 * @param {Layout} layout
 * @param {Sheet} sheet
 * @param {Mark[]} marks
 * @param {string} style
 */
function borders(layout, sheet, marks, style) {
  const kind = layout.kinds.find(({ look }) => look === 'area_size');
  if (!kind) return [];
  const open = new Set(kind.places.map(String));
  const given = entriesOf(sheet, 'clue').filter(({ place }) => !open.has(String(place)));
  const sizes = new Map([...given, ...marks.filter((mark) => mark.kind === kind.name)].map(({ place, value }) => [String(place), Number(value)]));
  return innerSides(sheet.size).filter((side) => {
    const [one, other] = endsOf(side).map((cell) => sizes.get(String(placeOf(cell))));
    return one && other && one !== other;
  }).map((side) => line(layout.sides, side, `faint ${style}`));
}

/**
 * @param {Layout} layout
 * @param {Sheet} sheet
 */
export function ofPlayer(layout, sheet) {
  const marks = marksOf(sheet, layout.kinds);
  const pencilled = entriesOf(sheet, 'pencil').filter(({ kind, place }) => !(markKey(kind, place) in sheet)).flatMap(({ place: [row, column], value }) => {
    const side = Math.max(3, Math.ceil(Math.sqrt(value.length)));
    const isKeypad = value.every((/** @type {number} */ number) => number >= 1 && number <= 9);
    return value.map((/** @type {number} */ number, /** @type {number} */ index) => {
      const slot = isKeypad ? number - 1 : index;
      const [down, across] = [Math.floor(slot / side), slot % side].map((step) => (0.87 * (step + 0.5)) / side - 0.435);
      return label({ row: row + down, column: column + across }, String(number), 'pencil', 0.85 / side);
    });
  });
  return [...marks.flatMap((mark) => ofMark(layout, sheet, mark, 'mark')), ...borders(layout, sheet, marks, 'mark'), ...pencilled];
}

/**
 * The walls again, since the picture has none that ends in the middle of a region.
 * @param {Layout} layout
 * @param {Sheet} sheet
 */
export const ofSetter = (layout, sheet) => entriesOf(sheet, 'wall').map(({ place }) => line(layout.walls, place, 'wall'));

/**
 * @param {Layout} layout
 * @param {Sheet} sheet
 * @param {Verdict} verdict
 */
export function ofVerdict(layout, sheet, { verdict, marks = [], cells = [] }) {
  /** @type {(mark: Mark, style: string) => Item} */
  const around = ({ kind, place }, style) => {
    const isEdge = layout.kinds.some(({ name, sort }) => name === kind && (sort === 'side' || sort === 'link'));
    return isEdge ? box(placeOf(middleOf(place)), style, { inset: 27 }) : box(place, style);
  };
  if (verdict === 'one' || verdict === 'several') {
    const shown = verdict === 'one' ? marks.filter(({ kind, value }) => value !== 0 || layout.kinds.some((it) => it.name === kind && (isNumeric(it) || it.look === 'circle'))) : marks;
    return [...shown.flatMap((mark) => ofMark(layout, sheet, mark, 'forced')), ...borders(layout, sheet, marks, 'forced')];
  }
  const cited = cells.map((cell) => box(placeOf(cell), verdict === 'hint' ? 'cited' : 'blamed'));
  if (verdict === 'hint') return [...cited, ...marks.flatMap((mark) => [...ofMark(layout, sheet, mark, 'hinted'), around(mark, 'target')])];
  return [...cited, ...marks.map((mark) => around(mark, 'wrong'))];
}
