// A pen turns pointers and keys into marks of one kind. This one does nothing, and the others build on it.
/** @import { Item } from './canvas.js' */
/** @import { Point, Shape, Size } from './protocol.js' */
/** @import { Sheet } from './sheet.js' */

import { clamped, moved } from './places.js';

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
