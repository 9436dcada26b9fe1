// A pen turns pointers and keys into marks of one kind. Which pens there are follows from the genre's answers.
/** @import { Item } from './canvas.js' */
/** @import { Kind, Layout, Place, Point, Shape, Size } from './protocol.js' */
/** @import { Sheet } from './sheet.js' */

import { box, isNumeric } from './items.js';
import { WAYS, clamped, distance, endsOf, idOf, middleOf, moved, nearest, placeOf, walk } from './places.js';
import { clueKey, entriesOf, markKey } from './sheet.js';

/**
 * What a pen writes on. All that one gesture or key writes is one step to undo.
 * @typedef {object} Slate
 * @property {Sheet} sheet
 * @property {Point} cursor
 * @property {(key: string, value: unknown) => void} write
 * @property {(text: string) => void} remark
 */

/** A pointer that is down. @typedef {{move?: (point: Point) => void, end?: (point: Point) => void}} Stroke */
/** A key on the screen, which types its text. @typedef {{text: string, shapes?: Shape[]}} Key */

/** Milliseconds within which digits make one number. */
export const ONE_NUMBER = 1200;

export class Pen {
  /** A half if the cursor stands on corners. */
  offset = 0;
  hasNotes = false;
  /** @type {Key[]} */
  keys = [];

  /**
   * @param {Slate} slate
   * @param {string} name
   * @param {string} help
   */
  constructor(slate, name, help) {
    this.slate = slate;
    this.name = name;
    this.help = help;
  }

  /** @returns {Size} */
  get size() {
    return this.slate.sheet.size;
  }

  /** The nearest place for the cursor. @type {(point: Point) => Point} */
  snap(point) {
    return clamped(point, this.size, this.offset);
  }

  /** A pointer goes down. @type {(point: Point, isNote: boolean) => Stroke} */
  stroke() {
    return {};
  }

  /** Shift and an arrow. @type {(way: Point, isNote: boolean) => void} */
  extend(way) {
    this.slate.cursor = this.snap(moved(this.slate.cursor, way));
  }

  /** Enter or Space. @type {(isNote: boolean) => void} */
  press() {}

  /** Says whether it has a use for the text. @type {(text: string, isNote: boolean) => boolean} */
  type() {
    return false;
  }

  erase() {}

  /** Forgets what is half done, as the cursor moves away or Escape is pressed. @type {(isCancelled: boolean) => void} */
  lift() {}

  /** What it has written there, in words. @type {(point: Point) => string[]} */
  describe() {
    return [];
  }

  /** What is half done. @returns {Item[]} */
  preview() {
    return [];
  }
}

/** A pen for answers in cells. */
class CellPen extends Pen {
  hasNotes = true;

  /**
   * @param {Slate} slate
   * @param {Kind} kind
   * @param {string} help
   */
  constructor(slate, kind, help) {
    super(slate, kind.noun, help);
    this.kind = kind;
    this.open = new Set(kind.places.map((place) => idOf(endsOf(place)[0])));
  }

  /** @param {Point} cell */
  keyOf(cell, group = 'mark') {
    return markKey(this.kind.name, placeOf(cell), group);
  }

  /** @type {(cell: Point) => number | null} */
  at(cell) {
    return this.slate.sheet[this.keyOf(cell)] ?? null;
  }

  /** @type {(cell: Point, value: number | null) => void} */
  put(cell, value) {
    if (this.open.has(idOf(cell))) this.slate.write(this.keyOf(cell), value);
  }

  /**
   * Dragging gives a value to the cells that have what the first one had, so it never wipes out other work.
   * @param {Point} start
   * @param {number | null} old
   * @param {number | null} value
   * @returns {Stroke}
   */
  spread(start, old, value) {
    return {
      move: (point) => {
        const cell = this.snap(point);
        if (distance(point, cell) > 0.45) return;
        for (const { from, way } of walk(start, cell)) if (this.at(moved(from, way)) === old) this.put(moved(from, way), value);
        this.slate.cursor = start = cell;
      },
    };
  }

  /** @param {Point} way */
  extend(way) {
    const value = this.at(this.slate.cursor);
    super.extend(way, false);
    this.put(this.slate.cursor, value);
  }

  erase() {
    this.put(this.slate.cursor, null);
  }
}

/** Shading, a symbol or a circle: a cell goes from empty to 1, to 0, and back. */
class TogglePen extends CellPen {
  /**
   * @param {Slate} slate
   * @param {Kind} kind
   */
  constructor(slate, kind) {
    const marks = kind.look === 'circle' ? 'black, white' : `${kind.noun}, a dot for not`;
    super(slate, kind, `Click or press Space for ${marks}, or nothing. Drag, or hold Shift with the arrows, for more of the same.`);
  }

  /**
   * A note may go where the rules have no answer, since a player cannot know where that is.
   * @type {(cell: Point, value: number | null) => void}
   */
  put(cell, value) {
    const isNote = !value && this.kind.look !== 'circle' && !this.slate.sheet[clueKey(cell)];
    if (isNote || this.open.has(idOf(cell))) this.slate.write(this.keyOf(cell), value);
  }

  /** @param {boolean} isNote */
  press(isNote) {
    const { cursor } = this.slate;
    const old = this.at(cursor);
    this.put(cursor, old === 0 ? null : Number(old === null && !isNote && this.open.has(idOf(cursor))));
  }

  /** @type {(point: Point, isNote: boolean) => Stroke} */
  stroke(point, isNote) {
    const cell = this.snap(point);
    if (distance(point, cell) > 0.5) return {};
    const old = this.at(cell);
    this.slate.cursor = cell;
    this.press(isNote);
    return this.spread(cell, old, this.at(cell));
  }

  /** @param {Point} cell */
  describe(cell) {
    const { look, noun } = this.kind;
    const words = look === 'circle' ? ['white', 'black'] : [`${look === 'shade' ? 'not' : 'no'} ${noun}`, noun];
    return [this.at(cell)].flatMap((value) => (value === null ? [] : words[value]));
  }
}

class NumberPen extends CellPen {
  #typed = { text: '', time: 0 };

  /**
   * @param {Slate} slate
   * @param {Kind} kind
   */
  constructor(slate, kind) {
    super(slate, kind, `Choose a cell and type its number. Notes are pencil marks.${kind.look === 'area_size' ? ' Drag a number to copy it.' : ''}`);
    const { low, high } = kind;
    const texts = high - low < 16 ? Array.from({ length: high - low + 1 }, (_, index) => String(low + index)) : [...(low < 0 ? '-' : ''), ...'1234567890'];
    this.keys = texts.map((text) => ({ text }));
  }

  /** @type {(point: Point) => Stroke} */
  stroke(point) {
    const cell = this.snap(point);
    const value = this.open.has(idOf(cell)) ? this.at(cell) : Number(this.slate.sheet[clueKey(cell)]);
    return this.kind.look === 'area_size' && value ? this.spread(cell, null, value) : {};
  }

  /** @type {(text: string, isNote: boolean) => boolean} */
  type(text, isNote) {
    if (!/^(-|-?\d+)$/.test(text)) return false;
    const [{ cursor }, { low, high }] = [this.slate, this.kind];
    const longer = performance.now() - this.#typed.time < ONE_NUMBER && !isNote ? this.#typed.text + text : text;
    const whole = /^-?[1-9]\d*$/.test(longer) && Number(longer) <= high && Number(longer) >= Math.min(low, 0) ? longer : text;
    this.#typed = { text: whole, time: performance.now() };
    const value = Number(whole);
    if (!this.open.has(idOf(cursor))) this.slate.remark('No number goes here.');
    else if (!(value >= low && value <= high)) this.slate.remark(`The numbers are from ${low} to ${high}.`);
    else if (isNote) this.#pencil(value);
    else this.put(cursor, value);
    return true;
  }

  /** @param {number} value */
  #pencil(value) {
    const key = this.keyOf(this.slate.cursor, 'pencil');
    /** @type {number[]} */
    const old = this.slate.sheet[key] ?? [];
    const values = old.includes(value) ? old.filter((other) => other !== value) : [...old, value].sort((one, other) => one - other);
    this.put(this.slate.cursor, null);
    this.slate.write(key, values.length > 0 ? values : null);
  }

  erase() {
    this.lift();
    if (this.at(this.slate.cursor) === null) this.slate.write(this.keyOf(this.slate.cursor, 'pencil'), null);
    else super.erase();
  }

  lift() {
    this.#typed.text = '';
  }

  /** @param {Point} cell */
  describe(cell) {
    const pencilled = this.slate.sheet[this.keyOf(cell, 'pencil')];
    if (this.at(cell) !== null) return [`${this.kind.noun} ${this.at(cell)}`];
    return pencilled ? [`perhaps ${pencilled.join(', ')}`] : [];
  }
}

/** Lines from corner to corner along the sides of cells, or from centre to centre. */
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

/** Rectangles, each from one corner to the other. */
class AreaPen extends Pen {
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
