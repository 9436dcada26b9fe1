// A board of any game. It turns clicks, drags and swipes into the moves whose gestures they match.
/** @import { Choice, Gesture, Layout, Piece } from '../protocol.js' */

import { element, fill, rove } from '../dom.js';

/** Pixels that a pointer must travel to drag or swipe. */
const DRAG = 6;
const SWIPE = 30;

/** The colours that follow the theme. Any other name is left to CSS. */
const THEMED = ['red', 'green', 'blue', 'yellow'];

/** @param {Piece} piece */
export function drawPiece({ glyph, colour }) {
  // The hollow chessmen cannot be coloured in, so their solid twins stand in. U+FE0E asks for no emoji.
  const isChessman = /^[♔-♟]$/.test(glyph);
  const solid = glyph.replace(/^[♔-♙]$/, (hollow) => String.fromCharCode(hollow.charCodeAt(0) + 6));
  const drawn = element('span', { class: 'piece', 'data-colour': colour, 'aria-hidden': 'true' }, isChessman ? `${solid}\ufe0e` : glyph);
  drawn.style.setProperty('--length', String([...glyph].length));
  if (colour && CSS.supports('color', colour)) drawn.style.setProperty('--colour', THEMED.includes(colour) ? `var(--${colour})` : colour);
  return drawn;
}

export class Board {
  root = element('div', { class: 'board', role: 'group', 'aria-label': 'Board' });
  /** @type {Map<string, {square: HTMLButtonElement, label: string}>} */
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
   * @param {(choices: Choice[], place: string) => void} listeners.pick Gets all the moves that a gesture could mean.
   * @param {(direction: string) => void} [listeners.swipe]
   */
  constructor(listeners) {
    this.listeners = listeners;
    this.root.addEventListener('pointerdown', (event) => this.#track(event));
    this.root.addEventListener('keydown', ({ key }) => key === 'Escape' && this.#hold(''));
  }

  /**
   * @param {Layout} layout
   * @param {boolean} isFlipped
   */
  show({ style, columns, rows, cells }, isFlipped = false) {
    const places = cells.map((_, index) => `${(index % columns.length) + 1}-${Math.floor(index / columns.length) + 1}`);
    const shape = JSON.stringify([columns.length, rows.length, isFlipped]);
    if (shape !== this.#shape) this.#build(isFlipped ? places.toReversed() : places, columns.length, rows.length);
    this.#shape = shape;
    this.root.dataset.style = style;
    cells.forEach(({ piece, changed }, index) => {
      const [column, row] = [index % columns.length, Math.floor(index / columns.length)];
      const entry = /** @type {{square: HTMLButtonElement, label: string}} */ (this.#squares.get(places[index]));
      const name = rows[row] ? `${columns[column] ?? ''}${rows[row]}` : `Row ${row + 1}, column ${column + 1}`;
      entry.label = piece ? `${name}, ${piece.name}` : name;
      entry.square.classList.toggle('dark', (column + row) % 2 === 1);
      entry.square.classList.toggle('changed', changed);
      fill(entry.square,
        piece && drawPiece(piece),
        row === (isFlipped ? 0 : rows.length - 1) && element('small', { class: 'file' }, columns[column]),
        column === (isFlipped ? columns.length - 1 : 0) && element('small', { class: 'rank' }, rows[row]));
    });
    this.offer([]);
  }

  /**
   * Sets the moves that can be made now.
   * @param {Choice[]} choices
   * @param {{lit?: string[], hint?: Choice}} emphasis More places to mark as within reach, and a move to suggest.
   */
  offer(choices, emphasis = {}) {
    [this.#choices, this.#emphasis] = [choices, emphasis];
    this.root.classList.toggle('swipes', choices.some(({ gestures }) => gestures.some(({ key }) => key === 'up' || key === 'down')));
    this.#hold('');
  }

  /**
   * @param {string[]} places In the order that they are drawn.
   * @param {number} width
   * @param {number} height
   */
  #build(places, width, height) {
    const squares = places.map((place) => element('button', { type: 'button', 'data-place': place, click: () => this.#press(place) }));
    this.#squares = new Map(places.map((place, index) => [place, { square: squares[index], label: '' }]));
    this.root.style.setProperty('--columns', String(width));
    this.root.style.setProperty('--rows', String(height));
    rove(squares, width);
    fill(this.root, squares);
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

  /** @param {string} place */
  #press(place) {
    const meant = this.#ending(place);
    const canLift = meant.length === 0 && place !== this.#held && this.#matching(({ from }) => from === place).length > 0;
    this.#hold(canLift ? place : '');
    if (!canLift) this.listeners.pick(meant, place);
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

/** @param {EventTarget | null} target */
const placeOf = (target) => (target instanceof Element && target.closest('[data-place]')?.getAttribute('data-place')) || '';
