// Which pens there are. A player's follow from the genre's answers, and a setter's from its clues and regions.
/** @import { Pen, Slate } from './pen.js' */
/** @import { Genre, Kind, Layout } from './protocol.js' */

import { AreaPen } from './area-pen.js';
import { NumberPen, TogglePen } from './cell-pens.js';
import { CluePen } from './clue-pen.js';
import { isNumeric } from './items.js';
import { LinePen } from './line-pen.js';
import { innerSides } from './places.js';
import { markKey, wallKey } from './sheet.js';

/**
 * Lines come first, since their pen can mark cells too.
 * @param {Slate} slate
 * @param {Layout} layout
 * @returns {Pen[]}
 */
export function playersPens(slate, { kinds }) {
  const isLine = (/** @type {Kind} */ { sort }) => sort === 'side' || sort === 'link';
  const lines = kinds.filter(isLine).map((kind) => new LinePen(slate, kind, (place) => markKey(kind.name, place), true));
  const others = kinds.filter((kind) => !isLine(kind)).map((kind) => {
    if (kind.sort === 'area') return new AreaPen(slate, kind);
    return isNumeric(kind) ? new NumberPen(slate, kind) : new TogglePen(slate, kind);
  });
  const companion = others.find((pen) => pen instanceof TogglePen);
  for (const pen of companion ? lines : []) Object.assign(pen, { companion, help: `${pen.help} A click in a cell marks it ${companion?.name}.` });
  return [...lines, ...others];
}

/**
 * @param {Slate} slate
 * @returns {Pen}
 */
export const wallPen = (slate) => new LinePen(slate, { noun: 'border', sort: 'side', high: 1, places: innerSides(slate.sheet.size) }, wallKey, false);

/**
 * @param {Slate} slate
 * @param {Genre} genre
 * @param {Layout} layout
 * @returns {Pen[]}
 */
export const settersPens = (slate, { regions }, { spellings }) => [
  ...(regions ? [wallPen(slate)] : []),
  ...(spellings.length > 0 ? [new CluePen(slate, spellings)] : []),
];
