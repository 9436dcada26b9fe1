// The SVG of a puzzle. The worker draws every figure, as it does for paper, and this only places them.
/** @import { Point, Shape } from './protocol.js' */

import { idOf } from './places.js';

/**
 * Shapes that were drawn at r0c0, and where they go.
 * @typedef {object} Item
 * @property {string} id Two items with one id look the same.
 * @property {Shape[]} shapes
 * @property {Point} at
 * @property {string} style A class.
 * @property {string} [text] In place of the shapes' own.
 * @property {number} [scale]
 * @property {boolean} [isDark]
 */

/** Above all of the worker's layers. */
export const TOP = 7;

/** Room around the cells for the frame and the cursor. */
const BORDER = 0.22;

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Iterable<[string, string]>} attributes
 */
function drawn(tag, attributes = []) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of attributes) made.setAttribute(name, value);
  return made;
}

/** @param {Shape} shape */
function elementOf({ attributes, text }) {
  const made = drawn(typeof text === 'string' ? 'text' : 'path', attributes);
  made.textContent = text ?? '';
  return made;
}

/**
 * A cell's worth of shapes, for a button.
 * @param {Shape[]} shapes
 */
export function icon(shapes) {
  const made = drawn('svg', [['viewBox', '-50 -50 100 100'], ['class', 'ink'], ['aria-hidden', 'true']]);
  made.append(...shapes.map(elementOf));
  return made;
}

export class Canvas {
  root = drawn('svg', [['class', 'ink'], ['aria-hidden', 'true']]);
  /** @type {SVGGElement[]} */
  #layers = [];
  /** @type {Map<string, SVGElement[]>} */
  #placed = new Map();
  /** The cell of each element that shading turns white. @type {Map<SVGElement, string>} */
  #lettering = new Map();

  /**
   * Starts again, with the clues.
   * @param {Shape[]} shapes
   * @param {Point} first The cell at the upper left.
   * @param {Point} last
   */
  reset(shapes, first, last) {
    const [rows, columns] = [last.row - first.row, last.column - first.column].map((span) => span + 1 + 2 * BORDER);
    const box = [first.column - 0.5 - BORDER, first.row - 0.5 - BORDER, columns, rows];
    this.root.setAttribute('viewBox', box.map((length) => Math.round(100 * length)).join(' '));
    this.#layers = Array.from({ length: TOP + 1 }, () => drawn('g'));
    this.root.replaceChildren(...this.#layers);
    this.#placed.clear();
    this.#lettering.clear();
    for (const shape of shapes) this.#add(shape, shape.cell);
    return { rows, columns };
  }

  /**
   * @param {Shape} shape
   * @param {Point | null | undefined} cell
   */
  #add(shape, cell) {
    const made = this.#layers[shape.layer].appendChild(elementOf(shape));
    if (cell) this.#lettering.set(made, idOf(cell));
    return made;
  }

  /** @param {Item[]} items All that is on the grid besides its clues. Only what has changed is drawn. */
  show(items) {
    const wanted = new Map(items.map((item) => [item.id, item]));
    for (const [id, elements] of this.#placed) {
      if (wanted.has(id)) continue;
      this.#placed.delete(id);
      for (const made of elements) {
        made.remove();
        this.#lettering.delete(made);
      }
    }
    for (const [id, { shapes, at, style, text, scale = 1 }] of wanted) {
      if (this.#placed.has(id)) continue;
      this.#placed.set(id, shapes.map((shape) => {
        const made = this.#add({ ...shape, text: shape.text && (text ?? shape.text) }, shape.cell && at);
        made.setAttribute('transform', `translate(${100 * at.column} ${100 * at.row}) scale(${scale}) ${made.getAttribute('transform') ?? ''}`);
        made.setAttribute('class', `added ${style}`);
        return made;
      }));
    }
    const dark = new Set(items.filter(({ isDark }) => isDark).map(({ at }) => idOf(at)));
    for (const [made, cell] of this.#lettering) made.classList.toggle('light', dark.has(cell));
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.root.getScreenCTM()?.inverse());
    return { row: y / 100, column: x / 100 };
  }
}
