// The pen for rectangles, each drawn from one corner to the other.
/** @import { Slate, Stroke } from './pen.js' */
/** @import { Kind, Place, Point } from './protocol.js' */

import { box } from './items.js';
import { Pen } from './pen.js';
import { distance, middleOf, placeOf } from './places.js';
import { entriesOf, markKey } from './sheet.js';

export class AreaPen extends Pen {
  /** @type {Point | null} */
  #anchor = null;

  /**
   * @param {Slate} slate
   * @param {Kind} kind
   */
  constructor(slate, kind) {
    super(slate, kind.noun, `Drag from corner to corner of a ${kind.noun}, or press Space at each. A click or Delete removes one.`);
    this.kind = kind;
  }

  /** @returns {Place} */
  get #area() {
    const [one, other] = [this.#anchor ?? this.slate.cursor, this.slate.cursor];
    return [Math.min(one.row, other.row), Math.min(one.column, other.column), Math.max(one.row, other.row), Math.max(one.column, other.column)];
  }

  /** @param {Place} area */
  #overlapping([top, left, bottom, right]) {
    return entriesOf(this.slate.sheet, 'mark')
      .filter(({ kind, place }) => kind === this.kind.name && place[0] <= bottom && place[1] <= right && place[2] >= top && place[3] >= left);
  }

  /** @type {(point: Point, isNote: boolean) => Stroke} */
  stroke(start, isNote) {
    this.#anchor = this.snap(start);
    const move = (/** @type {Point} */ point) => (this.slate.cursor = this.snap(point));
    return {
      move,
      end: (point) => {
        move(point);
        const isClick = distance(middleOf(this.#area), this.slate.cursor) === 0;
        if (isNote || (isClick && this.#overlapping(this.#area).length > 0)) this.erase();
        else this.press();
      },
    };
  }

  /** @param {Point} way */
  extend(way) {
    this.#anchor ??= this.slate.cursor;
    super.extend(way, false);
  }

  press() {
    if (!this.#anchor) return void (this.#anchor = this.slate.cursor);
    const area = this.#area;
    this.erase();
    this.slate.write(markKey(this.kind.name, area), 1);
  }

  erase() {
    for (const { key } of this.#overlapping(this.#area)) this.slate.write(key, null);
    this.#anchor = null;
  }

  /** @param {boolean} isCancelled */
  lift(isCancelled) {
    if (isCancelled) this.#anchor = null;
  }

  /** @param {Point} cell */
  describe(cell) {
    const words = (/** @type {Place} */ [top, left, bottom, right]) => `${this.name} of ${right - left + 1}×${bottom - top + 1} from r${top}c${left}`;
    return this.#anchor ? [`drawing a ${words(this.#area)}`] : this.#overlapping(placeOf(cell)).map(({ place }) => `in a ${words(place)}`);
  }

  preview() {
    return this.#anchor ? [box(this.#area, 'target')] : [];
  }
}
