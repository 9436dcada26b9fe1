// The grid and the controls around it. It hands pointers and keys to a pen, and tells what each gesture wrote.
/** @import { Pen, Stroke } from './pen.js' */
/** @import { Genre, Layout, Point, Verdict } from './protocol.js' */
/** @import { Patch, Sheet } from './sheet.js' */

import { button, element, fill } from '../dom.js';
import { capitalised } from '../frame.js';
import { Canvas, icon } from './canvas.js';
import { box, ofPlayer, ofSetter, ofVerdict } from './items.js';
import { playersPens, settersPens, wallPen } from './pens.js';
import { WAYS, cellsOf, clamped, distance, moved, nameOf, placeOf } from './places.js';
import { clueKey, patched } from './sheet.js';

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowUp: WAYS.north, ArrowRight: WAYS.east, ArrowDown: WAYS.south, ArrowLeft: WAYS.west };

/** A button that a mouse can press without taking the keys from the grid. */
const UNFOCUSING = { mousedown: (/** @type {MouseEvent} */ event) => event.preventDefault() };

export class Board {
  /** With what the gesture in progress has written. @type {Sheet} */
  sheet = {};
  /** @type {Point} */
  cursor = { row: 1, column: 1 };
  /** @type {Sheet} */
  #saved = {};
  /** @type {Patch} */
  #draft = {};
  /** @type {Layout | null} */
  #layout = null;
  /** @type {Verdict | null} */
  #verdict = null;
  #isSetting = false;
  #isNoting = false;
  #remark = '';
  /** @type {Pen[]} */
  #pens = [];
  /** @type {Pen | undefined} */
  #pen;
  /** Only to tell a player where the regions end. @type {Pen[]} */
  #readers = [];
  /** What the pens were made from. While it stays the same, so do they, and the buttons under a finger. */
  #pensMade = '';
  /** @type {{pointer: number, stroke: Stroke} | null} */
  #gesture = null;
  #canvas = new Canvas();
  #tools = element('div', { class: 'row puzzle-tools', role: 'group', 'aria-label': 'What to mark' });
  #notes = button('Notes', () => this.#toggleNotes(), { ...UNFOCUSING, 'aria-keyshortcuts': 'N' });
  #keypad = element('div', { class: 'puzzle-keys', role: 'group', 'aria-label': 'Keys' });
  #readout = element('p', { class: 'puzzle-readout', 'aria-live': 'polite' });
  /** How to use the pen. It is not in the root, so that Check and its verdict can stay near the grid. */
  help = element('p', { class: 'aside', id: 'puzzle-help' });
  paper = element('div', { class: 'puzzle-paper printed', tabindex: 0, role: 'application', 'aria-label': 'Puzzle grid', 'aria-describedby': 'puzzle-help' }, this.#canvas.root);
  root = element('div', { class: 'stack puzzle-stage', hidden: true }, this.paper, this.#readout, this.#tools, this.#keypad);

  /** @param {(patch: Patch) => void} commit */
  constructor(commit) {
    this.commit = commit;
    this.paper.addEventListener('contextmenu', (event) => event.preventDefault());
    this.paper.addEventListener('keydown', (event) => this.#onKey(event));
    this.paper.addEventListener('pointerdown', (event) => this.#onDown(event));
    this.paper.addEventListener('pointermove', (event) => this.#follow(event, 'move'));
    this.paper.addEventListener('pointerup', (event) => this.#follow(event, 'end'));
    this.paper.addEventListener('pointercancel', () => this.#cancel());
  }

  /** @type {(key: string, value: unknown) => void} */
  write(key, value) {
    this.#draft[key] = value;
    this.sheet = patched(this.sheet, { [key]: value });
  }

  /** @param {string} text */
  remark(text) {
    this.#remark = text;
  }

  /**
   * Draws a puzzle afresh.
   * @param {Genre} genre
   * @param {Layout} layout
   * @param {Sheet} sheet
   * @param {boolean} isSetting
   */
  open(genre, layout, sheet, isSetting) {
    [this.#layout, this.#isSetting, this.#saved, this.sheet] = [layout, isSetting, sheet, patched(sheet, this.#draft)];
    const { rows, columns } = sheet.size;
    const { first, last, shapes } = layout.scene;
    const room = (/** @type {string} */ margin) => Number(isSetting && layout.spellings.some(({ zone }) => zone === margin));
    const extent = this.#canvas.reset(shapes,
      { row: Math.min(first.row, 1 - room('top')), column: Math.min(first.column, 1 - room('left')) },
      { row: Math.max(last.row, rows + room('bottom')), column: Math.max(last.column, columns + room('right')) });
    this.paper.style.setProperty('--rows', String(extent.rows));
    this.paper.style.setProperty('--columns', String(extent.columns));
    this.paper.ariaLabel = `${genre.title} grid, ${rows} rows and ${columns} columns`;
    this.root.hidden = false;
    const made = JSON.stringify([rows, columns, genre.regions, isSetting, isSetting ? layout.spellings : layout.kinds]);
    if (made !== this.#pensMade) {
      this.#pensMade = made;
      this.#cancel();
      this.#pens = isSetting ? settersPens(this, genre, layout) : playersPens(this, layout);
      this.#readers = genre.regions && !isSetting ? [wallPen(this)] : [];
      this.#offerPens();
    }
    this.#draw();
  }

  /**
   * @param {Sheet} sheet Of the puzzle that is open.
   * @param {Verdict | null} verdict
   */
  show(sheet, verdict) {
    [this.#saved, this.sheet, this.#verdict] = [sheet, patched(sheet, this.#draft), verdict];
    this.paper.classList.toggle('solved', verdict?.verdict === 'solved');
    this.#draw();
  }

  /** While the grid is not yet that of the sheet, it takes no marks. @param {boolean} isStale */
  set isStale(isStale) {
    this.root.ariaBusy = String(isStale);
    if (isStale) this.#cancel();
  }

  get isStale() {
    return this.root.ariaBusy === 'true';
  }

  #offerPens() {
    const choice = (/** @type {Pen} */ pen) => button(capitalised(pen.name), () => this.#take(pen), UNFOCUSING);
    fill(this.#tools, this.#pens.length > 1 && element('div', { class: 'segments' }, this.#pens.map(choice)), this.#pens.some(({ hasNotes }) => hasNotes) && this.#notes);
    this.#isNoting = false;
    this.#take(this.#pens.find(({ name }) => name === this.#pen?.name) ?? this.#pens[0]);
  }

  /** @param {Pen | undefined} pen */
  #take(pen) {
    this.#pen?.lift(true);
    this.#pen = pen;
    // A corner becomes the cell below and to the right of it, and a cell its upper left corner.
    if (pen) this.cursor = pen.snap(moved(this.cursor, { row: 1, column: 1 }, pen.offset ? -0.1 : 0.1));
    for (const [index, choice] of this.#tools.querySelectorAll('.segments button').entries()) choice.ariaPressed = String(this.#pens[index] === pen);
    const keys = pen?.keys.map(({ text, shapes }) => {
      const key = button(text === ' ' ? 'Space' : text, () => this.#act(() => pen.type(text, this.#isNoting)), UNFOCUSING);
      if (shapes?.length) key.prepend(icon(shapes));
      return key;
    }) ?? [];
    fill(this.#keypad, keys, keys.length > 0 && button('⌫', () => this.#act(() => pen?.erase()), { ...UNFOCUSING, 'aria-label': 'Erase' }));
    const notes = pen?.hasNotes && 'N or the right button makes notes.';
    const change = this.#pens.length > 1 && 'Page Down changes what is marked.';
    fill(this.help, [pen?.help ?? 'This puzzle has nothing to mark.', notes, change].filter(Boolean).join(' '));
    this.#draw();
  }

  #toggleNotes() {
    this.#isNoting = !this.#isNoting;
    this.#draw();
  }

  /** @param {() => unknown} action It ends a gesture. */
  #act(action) {
    if (this.isStale) return;
    this.#remark = '';
    action();
    const draft = this.#draft;
    [this.#draft, this.#gesture] = [{}, null];
    this.commit(draft);
    this.#draw();
  }

  #cancel() {
    this.#pen?.lift(true);
    [this.#draft, this.#gesture, this.sheet] = [{}, null, this.#saved];
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    // A second finger means a pinch.
    if (this.#gesture) return this.#cancel();
    if (!this.#pen || this.isStale || !event.isPrimary || event.button === 1) return;
    this.paper.setPointerCapture(event.pointerId);
    this.paper.focus({ preventScroll: true });
    const point = this.#canvas.pointOf(event);
    this.#remark = '';
    this.#pen.lift(true);
    this.#gesture = { pointer: event.pointerId, stroke: this.#pen.stroke(point, event.button === 2 || this.#isNoting) };
    this.cursor = this.#pen.snap(point);
    this.#draw();
  }

  /**
   * @param {PointerEvent} event
   * @param {'move' | 'end'} phase
   */
  #follow(event, phase) {
    if (event.pointerId !== this.#gesture?.pointer) return;
    const [{ stroke }, point, { sheet, cursor }] = [this.#gesture, this.#canvas.pointOf(event), this];
    if (phase === 'end') return this.#act(() => stroke.end?.(point));
    stroke.move?.(point);
    if (sheet !== this.sheet || distance(cursor, this.cursor) > 0) this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [{ key, shiftKey }, pen, way] = [event, this.#pen, ARROWS[event.key]];
    if (!pen || this.isStale || this.#gesture || event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph'))) return;
    let isUsed = true;
    this.#act(() => {
      if (way || key === 'Escape') pen.lift(!way);
      if (way && shiftKey) pen.extend(way, this.#isNoting);
      else if (way) this.cursor = pen.snap(moved(this.cursor, way));
      else if ([...key].length === 1 && pen.type(key, this.#isNoting)) return;
      else if (key === ' ' || key === 'Enter') pen.press(this.#isNoting);
      else if (key === 'Backspace' || key === 'Delete') pen.erase();
      else if (key.toLowerCase() === 'n' && pen.hasNotes) this.#toggleNotes();
      else if (key === 'PageDown' && this.#pens.length > 1) this.#take(this.#pens[(this.#pens.indexOf(pen) + 1) % this.#pens.length]);
      else isUsed = false;
    });
    if (!isUsed) return;
    event.preventDefault();
    this.paper.querySelector('.cursor')?.scrollIntoView({ block: 'nearest' });
  }

  /** What is at the cursor, in words. */
  #description() {
    const { sheet, cursor } = this;
    const [{ rows, columns }, cell] = [sheet.size, Number.isInteger(cursor.row) ? cursor : clamped(cursor, sheet.size)];
    /** @type {[string, Point][]} */
    const margins = [['left', { ...cell, column: 0 }], ['right', { ...cell, column: columns + 1 }], ['top', { ...cell, row: 0 }], ['bottom', { ...cell, row: rows + 1 }]];
    const own = sheet[clueKey(cell)];
    const outside = margins.filter(([, point]) => distance(point, cell) > 0 && sheet[clueKey(point)]).map(([side, point]) => `${side} clue ${sheet[clueKey(point)]}`);
    const written = [...this.#pens, ...this.#readers].flatMap((pen) => pen.describe(pen.offset ? cursor : cell));
    const parts = [own && `clue ${own}`, ...written, ...outside].filter(Boolean);
    return `${nameOf(cursor, sheet.size)}: ${parts.join(', ') || 'empty'}`;
  }

  /** Each place where a setter's clue can go, since a margin or plain paper shows none. */
  #guides() {
    const { rows, columns } = this.sheet.size;
    const around = cellsOf({ rows: rows + 2, columns: columns + 2, parameter: null }).map((cell) => moved(cell, { row: -1, column: -1 }));
    return around.filter((cell) => this.#pens.some((pen) => distance(pen.snap(cell), cell) === 0)).map((cell) => box(placeOf(cell), 'guide', { inset: 0, layer: 0 }));
  }

  #draw() {
    const [layout, { sheet }, pen] = [this.#layout, this, this.#pen];
    if (!layout) return;
    this.#canvas.show([
      ...(this.#isSetting ? [...this.#guides(), ...ofSetter(layout, sheet)] : ofPlayer(layout, sheet)),
      ...(this.#verdict ? ofVerdict(layout, sheet, this.#verdict) : []),
      ...(pen ? [...pen.preview(), box(placeOf(this.cursor), pen.keys.length > 0 ? 'cursor typing' : 'cursor', { inset: pen.offset ? 34 : 4 })] : []),
    ]);
    this.#notes.ariaPressed = String(this.#isNoting);
    const words = this.#remark || `${this.#description()}${this.#isNoting ? ' (notes)' : ''}`;
    if (words !== this.#readout.textContent) fill(this.#readout, words);
  }
}
