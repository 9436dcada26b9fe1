// The pen for lines: from corner to corner along the sides of cells, or from centre to centre.
/** @import { Slate, Stroke } from './pen.js' */
/** @import { Kind, Place, Point } from './protocol.js' */

import { Pen } from './pen.js';
import { WAYS, distance, endsOf, idOf, moved, nearest, walk } from './places.js';

export class LinePen extends Pen {
  /** The place that covers each step of one cell's length, by the step's middle. @type {Map<string, Place>} */
  #steps = new Map();
  /** What a click in the middle of a cell does. @type {Pen | undefined} */
  companion;

  /**
   * @param {Slate} slate
   * @param {Pick<Kind, 'noun' | 'sort' | 'high' | 'places'>} kind
   * @param {(place: Place) => string} keyOf
   * @param {boolean} hasNotes
   */
  constructor(slate, { noun, sort, high, places }, keyOf, hasNotes) {
    const more = high > 1 ? ' Go over it again for two.' : '';
    super(slate, noun, `Drag, or hold Shift with the arrows, to draw a ${noun} or rub it out.${more}${hasNotes ? ' A note is a cross.' : ''}`);
    this.offset = sort === 'side' ? 0.5 : 0;
    this.high = high;
    this.keyOf = keyOf;
    this.hasNotes = hasNotes;
    for (const place of places) {
      const [first, last] = endsOf(place);
      for (const { from, way } of walk(first, last)) this.#steps.set(idOf(moved(from, way, 0.5)), place);
    }
  }

  /** @type {(from: Point, way: Point) => Place | undefined} */
  #towards(from, way) {
    return this.#steps.get(idOf(moved(from, way, 0.5)));
  }

  /** @type {(place: Place) => number | null} */
  #at(place) {
    return this.slate.sheet[this.keyOf(place)] ?? null;
  }

  /** @type {(place: Place, isNote: boolean) => number | null} */
  #next(place, isNote) {
    const old = this.#at(place);
    if (isNote && this.hasNotes) return old === 0 ? null : 0;
    return (old ?? 0) < this.high ? (old ?? 0) + 1 : null;
  }

  /** @type {(point: Point, isNote: boolean) => Stroke} */
  stroke(start, isNote) {
    let node = this.snap(start);
    /** @type {Set<Place>} */
    const passed = new Set();
    /** The first step decides whether the stroke draws or rubs out. @type {number | null | undefined} */
    let value;
    const reach = (/** @type {Point} */ point) => {
      for (const { from, way } of walk(node, this.snap(point))) {
        const place = this.#towards(from, way);
        if (!place || passed.has(place)) continue;
        passed.add(place);
        if (value === undefined || (this.high > 1 && !isNote)) value = this.#next(place, isNote);
        this.slate.write(this.keyOf(place), value);
      }
      this.slate.cursor = node = this.snap(point);
    };
    return {
      // A pointer has to come well into a cell, or one that cuts a corner would draw a detour.
      move: (point) => distance(point, nearest(point, this.offset)) < 0.4 && reach(point),
      end: (point) => (passed.size === 0 && distance(point, start) < 0.4 ? this.#click(start, isNote) : reach(point)),
    };
  }

  /** @type {(point: Point, isNote: boolean) => void} */
  #click(point, isNote) {
    const cell = nearest(point);
    if (this.companion && distance(point, cell) < 0.3) return void this.companion.stroke(point, isNote);
    const gap = (/** @type {Point} */ way) => Math.hypot(cell.row + way.row / 2 - point.row, cell.column + way.column / 2 - point.column);
    const places = Object.values(WAYS).sort((one, other) => gap(one) - gap(other)).flatMap((way) => [this.#towards(cell, way)].filter((place) => place !== undefined));
    if (places.length === 0 || (distance(point, cell) < 0.15 && new Set(places).size > 1)) return;
    const [place] = places;
    const isFull = this.hasNotes && this.#at(place) === this.high;
    this.slate.write(this.keyOf(place), this.#next(place, isNote || isFull || this.#at(place) === 0));
  }

  /** @type {(way: Point, isNote: boolean) => void} */
  extend(way, isNote) {
    const place = this.#towards(this.slate.cursor, way);
    if (place) this.slate.write(this.keyOf(place), this.#next(place, isNote));
    if (place && this.offset === 0) this.slate.cursor = endsOf(place)[way.row + way.column > 0 ? 1 : 0];
    else super.extend(way, isNote);
  }

  /** @param {boolean} isNote */
  press(isNote) {
    if (this.offset === 0) this.companion?.press(isNote);
  }

  erase() {
    for (const way of Object.values(WAYS)) {
      const place = this.#towards(this.slate.cursor, way);
      if (place) this.slate.write(this.keyOf(place), null);
    }
    if (this.offset === 0) this.companion?.erase();
  }

  /** @param {Point} point */
  describe(point) {
    return Object.entries(WAYS).flatMap(([name, way]) => {
      const place = this.#towards(point, way);
      const value = place ? this.#at(place) : null;
      return value === null ? [] : `${['no ', ''][value] ?? `${value} `}${this.name}${value > 1 ? 's' : ''} ${name}`;
    });
  }
}
