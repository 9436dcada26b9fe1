// The pen for clues. Which words are clues, and where they can go, follows from the genre's declarations.
/** @import { Slate, Stroke } from './pen.js' */
/** @import { Point, Spelling } from './protocol.js' */

import { box, label } from './items.js';
import { ONE_NUMBER, Pen } from './pen.js';
import { clamped, distance, nearest, placeOf, zoneOf } from './places.js';
import { clueKey } from './sheet.js';

/** How a text fits a spelling: not at all, as the start of a clue, or as a whole one. */
const [MISFIT, START, WHOLE] = [0, 1, 2];

/**
 * @param {string} digits
 * @param {[number, number]} range
 */
function numberFit(digits, [low, high]) {
  if (!/^(0|[1-9]\d*)$/.test(digits) || Number(digits) > high) return MISFIT;
  if (Number(digits) >= low) return WHOLE;
  return digits !== '0' && 10 * Number(digits) <= high ? START : MISFIT;
}

/**
 * @param {Spelling} spelling
 * @param {string} text
 */
function fit({ parts, ranges, list }, text) {
  if (list) {
    if (text === '0' || text === '?') return WHOLE;
    const fits = text.split(' ').map((digits) => numberFit(digits, ranges[0]));
    if (fits.slice(0, -1).some((each) => each !== WHOLE)) return MISFIT;
    return text.endsWith(' ') ? START : fits[fits.length - 1];
  }
  let [rest, numbers] = [text, 0];
  for (const part of parts) {
    if (rest === '' || (part !== rest && part?.startsWith(rest))) return START;
    const piece = part ?? /^(\?|\d+)/.exec(rest)?.[0];
    if (!piece || !rest.startsWith(piece)) return MISFIT;
    rest = rest.slice(piece.length);
    if (part !== null) continue;
    const own = piece === '?' ? WHOLE : numberFit(piece, ranges[numbers]);
    if (own !== WHOLE) return rest === '' ? own : MISFIT;
    numbers++;
  }
  return rest === '' ? WHOLE : MISFIT;
}

/**
 * As in `0–4` or `N,N`.
 * @param {Spelling} spelling
 */
function pattern({ parts, ranges, list }) {
  if (list) return 'numbers with spaces between';
  if (parts.length > 1 || ranges.length === 0) return `“${parts.map((part) => part ?? 'N').join('')}”`;
  return ranges[0][1] < 1000 ? ranges[0].join('–') : `a number from ${ranges[0][0]}`;
}

/** @param {Spelling[]} spellings */
const patterns = (spellings) => [...new Set(spellings.filter(({ usual }) => usual).map(pattern))].join(' or ');

export class CluePen extends Pen {
  /** What has been typed at the cursor, which may not be a clue yet. */
  #typed = '';
  #time = 0;

  /**
   * @param {Slate} slate
   * @param {Spelling[]} spellings
   */
  constructor(slate, spellings) {
    const usual = spellings.filter(({ usual }) => usual);
    const cycle = usual.some(({ ranges }) => ranges.length === 0) ? ' A click on the cursor, or Space, goes through those with no number.' : '';
    const places = new Set(spellings.map(({ zone }) => (zone === 'cell' ? 'a cell' : 'a place beside the grid')));
    super(slate, 'clue', `Choose ${[...places].join(' or ')}, and type its clue: ${patterns(spellings)}.${cycle}`);
    this.spellings = spellings;
    const most = Math.max(-1, ...usual.flatMap(({ ranges }) => ranges.map(([, high]) => high)));
    const least = Math.min(...usual.flatMap(({ ranges }) => ranges.map(([low]) => low)));
    const digits = [...'1234567890'].filter((digit) => most > 9 || (Number(digit) >= least && Number(digit) <= most));
    const words = new Map(usual.flatMap(({ parts, shapes }) => parts.flatMap((part) => (part === null ? [] : [[part, shapes]]))));
    this.keys = [
      ...[...digits, ...(most >= 0 ? '?' : ''), ...(usual.some(({ list }) => list) ? ' ' : '')].filter((text) => !words.has(text)).map((text) => ({ text })),
      ...[...words].map(([text, shapes]) => ({ text, shapes })),
    ];
  }

  get #here() {
    const zone = zoneOf(this.slate.cursor, this.size);
    return this.spellings.filter((spelling) => spelling.zone === zone);
  }

  /** @param {Point} point */
  snap(point) {
    const [cell, inner] = [nearest(point), clamped(point, this.size)];
    const zone = zoneOf(cell, this.size);
    if (!this.spellings.some((spelling) => spelling.zone === zone)) return inner;
    return { row: inner.row + Math.sign(cell.row - inner.row), column: inner.column + Math.sign(cell.column - inner.column) };
  }

  /** @type {(point: Point, isErasing: boolean) => Stroke} */
  stroke(point, isErasing) {
    const isAgain = distance(this.snap(point), this.slate.cursor) === 0;
    this.slate.cursor = this.snap(point);
    if (isErasing) this.#write('');
    else if (isAgain || this.#here.every(({ ranges }) => ranges.length === 0)) this.press();
    return {};
  }

  press() {
    const words = this.#here.filter(({ usual, ranges }) => usual && ranges.length === 0).map(({ parts }) => parts.join(''));
    if (words.length > 0) this.#write(words[words.indexOf(this.slate.sheet[clueKey(this.slate.cursor)]) + 1] ?? '');
    this.lift();
  }

  /** @param {string} text */
  #fit(text) {
    return Math.max(MISFIT, ...this.#here.map((spelling) => fit(spelling, text)));
  }

  /** @param {string} text */
  #write(text) {
    [this.#typed, this.#time] = [text, performance.now()];
    if (text === '' || this.#fit(text) === WHOLE) this.slate.write(clueKey(this.slate.cursor), text || null);
  }

  /** @param {string} text */
  type(text) {
    const isList = this.#here.some(({ list }) => list);
    if (text === ' ' && !isList) return false;
    const isNewNumber = !isList && /^\d+$/.test(this.#typed + text) && performance.now() - this.#time > ONE_NUMBER;
    const starts = isNewNumber ? [''] : [this.#typed, ...(/^\D/.test(text) ? [this.slate.sheet[clueKey(this.slate.cursor)]?.replace(isList ? '' : /\D+$/, '') ?? ''] : []), ''];
    const word = starts.flatMap((start) => [start + text, start + text.toLowerCase()]).find((word) => this.#fit(word) !== MISFIT);
    if (word) this.#write(word);
    else this.slate.remark(this.#here.length > 0 ? `A clue here is ${patterns(this.#here)}.` : 'No clue goes here.');
    return true;
  }

  erase() {
    this.#write(this.#typed.slice(0, -1));
  }

  lift() {
    this.#typed = '';
  }

  preview() {
    const { cursor } = this.slate;
    if (this.#typed === '' || this.#fit(this.#typed) === WHOLE) return [];
    return [box(placeOf(cursor), 'unfinished'), label(cursor, `${this.#typed}…`, 'pencil', 0.45)];
  }
}
