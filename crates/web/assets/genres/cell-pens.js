// The pens for answers in cells: shading, symbols, circles and numbers.
/** @import { Slate, Stroke } from './pen.js' */
/** @import { Kind, Point } from './protocol.js' */

import { ONE_NUMBER, Pen } from './pen.js';
import { distance, endsOf, idOf, moved, placeOf, walk } from './places.js';
import { clueKey, markKey } from './sheet.js';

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
export class TogglePen extends CellPen {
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

export class NumberPen extends CellPen {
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
