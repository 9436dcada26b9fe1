// The board and the hands of any game. It turns clicks, drags and swipes into the moves whose gestures they match.
/** @import { Choice, Gesture, Hand, Layout } from './protocol.js' */

import { element, fill } from '../dom.js';
import { rove } from '../rove.js';
import { drawLattice, isLattice } from './lattice.js';
import { drawPiece, paint } from './piece.js';

/** Pixels that a pointer must travel to drag or swipe. */
const DRAG = 6;
const SWIPE = 30;

export class Board {
  #board = element('div', { class: 'board', role: 'group', 'aria-label': 'Board' });
  #hands = element('div', { class: 'hands' });
  root = element('div', { class: 'surface' }, this.#board, this.#hands);
  /** Cards too. @type {Map<string, {square: HTMLButtonElement, label: string}>} */
  #squares = new Map();
  /** @type {Choice[]} */
  #choices = [];
  /** @type {{lit?: string[], hint?: Choice}} */
  #emphasis = {};
  #shape = '';
  /** The place of the piece that has been picked up. */
  #held = '';

  /**
   * @param {object} listeners
   * @param {(choices: Choice[], place: string, isRepeat: boolean) => void} listeners.pick Gets all the moves that a gesture
   *   could mean, and whether it is the second half of a double click.
   * @param {(direction: string) => void} [listeners.swipe]
   */
  constructor(listeners) {
    this.listeners = listeners;
    this.root.addEventListener('pointerdown', (event) => this.#track(event));
    this.root.addEventListener('keydown', ({ key }) => key === 'Escape' && this.#hold(''));
  }

  /**
   * @param {Layout | null} layout
   * @param {Hand[]} hands
   * @param {boolean} isFlipped
   */
  show(layout, hands, isFlipped = false) {
    const places = layout?.cells.map(placeOfCell);
    const shape = JSON.stringify([{ ...layout, cells: places }, isFlipped]);
    if (shape !== this.#shape) this.#build(layout, isFlipped);
    this.#shape = shape;
    if (layout) this.#showPieces(layout, isFlipped);
    this.#showHands(hands);
    this.offer([]);
  }

  /** Whether the rules are being asked. @param {boolean} isBusy */
  set isBusy(isBusy) {
    this.#board.ariaBusy = this.#hands.ariaBusy = String(isBusy);
  }

  /**
   * @param {Layout} layout
   * @param {boolean} isFlipped
   */
  #showPieces(layout, isFlipped) {
    const { columns, rows, cells } = layout;
    const hasLabels = !isLattice(layout);
    for (const cell of cells) {
      const { column, row, piece, changed, mark } = cell;
      const [file, rank] = [columns[column - 1], rows[row - 1]];
      const entry = /** @type {{square: HTMLButtonElement, label: string}} */ (this.#squares.get(placeOfCell(cell)));
      entry.label = [rank ? `${file ?? ''}${rank}` : `Row ${row}, column ${column}`, piece?.name, mark && 'marked'].filter(Boolean).join(', ');
      entry.square.classList.toggle('dark', (column + row) % 2 === 1);
      entry.square.classList.toggle('changed', changed);
      entry.square.classList.toggle('marked', mark !== null);
      paint(entry.square, '--mark', mark);
      fill(entry.square,
        piece && drawPiece(piece),
        hasLabels && row === (isFlipped ? 1 : rows.length) && element('small', { class: 'file' }, file),
        hasLabels && column === (isFlipped ? columns.length : 1) && element('small', { class: 'rank' }, rank));
    }
  }

  /** @param {Hand[]} hands */
  #showHands(hands) {
    const focused = this.#hands.contains(document.activeElement) ? placeOf(document.activeElement) : '';
    for (const place of this.#squares.keys()) if (place.startsWith('card')) this.#squares.delete(place);
    const rows = hands.map(({ name, cards }, hand) => cards.map((card, index) => {
      const square = this.#addSquare(`card-${hand}-${index}`, `${name}, ${card?.name ?? 'face down'}`);
      square.classList.toggle('back', card === null);
      fill(square, card && drawPiece(card));
      return { button: square, column: index };
    }));
    fill(this.#hands, hands.map(({ name }, hand) =>
      element('div', { class: 'holding', role: 'group', 'aria-label': name }, element('h2', {}, name), element('div', {}, rows[hand].map(({ button }) => button)))));
    rove(rows);
    // The card that was played has gone, so the keys go on from the one in its place, or the last.
    if (focused) (this.#squares.get(focused)?.square ?? rows[Number(focused.split('-')[1])]?.at(-1)?.button)?.focus();
  }

  /**
   * Sets the moves that can be made now.
   * @param {Choice[]} choices
   * @param {{lit?: string[], hint?: Choice}} emphasis More places to mark as within reach, and a move to suggest.
   */
  offer(choices, emphasis = {}) {
    [this.#choices, this.#emphasis] = [choices, emphasis];
    this.#board.classList.toggle('swipes', choices.some(({ gestures }) => gestures.some(({ key }) => key === 'up' || key === 'down')));
    this.#hold('');
  }

  /**
   * @param {Layout | null} layout
   * @param {boolean} isFlipped
   */
  #build(layout, isFlipped) {
    this.#squares.clear();
    this.#board.hidden = !layout;
    if (!layout) return fill(this.#board);
    const cells = isFlipped ? layout.cells.toReversed() : layout.cells;
    const squares = cells.map((cell) => this.#addSquare(placeOfCell(cell), ''));
    const lattice = isLattice(layout) ? drawLattice(layout) : null;
    lattice?.spots.forEach(([x, y], index) => Object.assign(squares[index].style, { left: `${x * 100}%`, top: `${y * 100}%` }));
    this.#board.dataset.style = layout.style;
    this.#board.classList.toggle('lattice', lattice !== null);
    this.#board.ariaDescription = Object.entries(layout.borders).map(([edge, owner]) => `${edge} edge: ${owner?.name}`).join(', ');
    this.#board.style.setProperty('--columns', String(lattice?.width ?? layout.columns.length));
    this.#board.style.setProperty('--rows', String(lattice?.height ?? layout.rows.length));
    const stops = cells.map(({ column, row }, index) => ({ button: squares[index], column, row }));
    rove([...new Set(cells.map(({ row }) => row))].map((row) => stops.filter((stop) => stop.row === row)));
    fill(this.#board, lattice?.drawing, squares);
  }

  /**
   * @param {string} place
   * @param {string} label
   */
  #addSquare(place, label) {
    const square = element('button', { type: 'button', 'data-place': place, click: ({ detail }) => this.#press(place, detail > 1) });
    this.#squares.set(place, { square, label });
    return square;
  }

  /** @param {(gesture: Gesture) => boolean} test */
  #matching(test) {
    return this.#choices.filter(({ gestures }) => gestures.some(test));
  }

  /** @param {string} place */
  #ending(place) {
    return this.#matching((gesture) => endsAt(gesture, place) && this.#isInHand(gesture));
  }

  /** @param {Gesture} gesture */
  #isInHand({ from = '' }) {
    return from === this.#held;
  }

  /** @param {string} held */
  #hold(held) {
    this.#held = held;
    const { lit = [], hint } = this.#emphasis;
    for (const [place, { square, label }] of this.#squares) {
      const marks = {
        held: place === held,
        legal: lit.includes(place) || this.#matching((gesture) => pointsAt(gesture, place) && this.#isInHand(gesture)).length > 0,
        movable: this.#matching(({ from }) => from === place).length > 0,
        hinted: hint?.gestures.some((gesture) => gesture.from === place || pointsAt(gesture, place)) ?? false,
      };
      for (const [mark, isOn] of Object.entries(marks)) square.classList.toggle(mark, isOn);
      square.ariaLabel = [label, ...Object.entries(marks).filter(([, isOn]) => isOn).map(([mark]) => mark)].join(', ');
    }
  }

  /**
   * @param {string} place
   * @param {boolean} isRepeat
   */
  #press(place, isRepeat = false) {
    const meant = this.#ending(place);
    const canLift = meant.length === 0 && place !== this.#held && this.#matching(({ from }) => from === place).length > 0;
    this.#hold(canLift ? place : '');
    if (!canLift) this.listeners.pick(meant, place, isRepeat);
  }

  /**
   * Follows a pointer until it is lifted. One that does not travel is left to become a click.
   * @param {PointerEvent} down
   */
  #track(down) {
    const from = placeOf(down.target);
    const square = this.#squares.get(from)?.square;
    if (down.button !== 0 || !square) return;
    const piece = square.matches('.movable') ? square.querySelector('span') : null;
    const tracking = new AbortController();
    const options = { signal: tracking.signal };
    /** @param {PointerEvent} event */
    const travel = (event) => [event.clientX - down.clientX, event.clientY - down.clientY];
    const drop = () => {
      tracking.abort();
      piece?.classList.remove('dragged');
      piece?.style.removeProperty('translate');
    };
    addEventListener('pointercancel', drop, options);
    addEventListener('pointermove', (event) => {
      const [right, below] = travel(event);
      if (!piece || Math.hypot(right, below) < DRAG) return;
      if (this.#held !== from) this.#hold(from);
      piece.classList.add('dragged');
      piece.style.translate = `${right}px ${below}px`;
    }, options);
    addEventListener('pointerup', (event) => {
      const [right, below] = travel(event);
      const wasDragged = piece?.matches('.dragged');
      drop();
      if (wasDragged) {
        const to = placeOf(document.elementFromPoint(event.clientX, event.clientY));
        // Put back on its own square, it stays in hand: the click that follows picks it up again.
        if (to === from) this.#hold('');
        else this.#press(to);
      } else if (Math.hypot(right, below) >= SWIPE) {
        const [across, along] = [right > 0 ? 'right' : 'left', below > 0 ? 'down' : 'up'];
        this.listeners.swipe?.(Math.abs(right) > Math.abs(below) ? across : along);
      }
    }, options);
  }
}

/**
 * @param {Gesture} gesture
 * @param {string} place
 */
const endsAt = ({ to, column }, place) => to === place || place.startsWith(`${column}-`);

/**
 * A whole column takes a click, but only its top is marked.
 * @param {Gesture} gesture
 * @param {string} place
 */
const pointsAt = ({ to, column }, place) => to === place || place === `${column}-1`;

/** @param {{column: number, row: number}} cell */
const placeOfCell = ({ column, row }) => `${column}-${row}`;

/** @param {EventTarget | null} target */
const placeOf = (target) => (target instanceof Element && target.closest('[data-place]')?.getAttribute('data-place')) || '';
