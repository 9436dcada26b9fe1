// An empty board that shows where a chosen piece can go, for rules that have piece_move/3.
/** @import { Jobs, Layout } from './protocol.js' */
/** @import { Program } from '../protocol.js' */

import { Lane } from '../api.js';
import { button, counted, element, fill, row } from '../dom.js';
import { Status } from '../frame.js';
import { Board } from './board.js';
import { drawPiece } from './piece.js';

/**
 * @param {Program} program
 * @param {Layout} layout
 * @param {AbortSignal} lifetime
 * @param {() => unknown} leave
 */
export function explorer(program, layout, lifetime, leave) {
  const squares = layout.cells.map(({ column, row }) => ({ name: `${layout.columns[column - 1]}${layout.rows[row - 1]}`, place: `${column}-${row}` }));
  const [status, tray] = [new Status(), element('div', { class: 'tray', role: 'group', 'aria-label': 'Pieces' })];
  const board = new Board({ pick: (_, place) => show(chosen, squares.find((square) => square.place === place) ?? standing) });
  let standing = squares[Math.floor((squares.length + layout.columns.length - 1) / 2)] ?? squares[0];
  let chosen = 0;
  /** @type {Jobs['reach'][1]} */
  let pieces = [];

  /**
   * @param {number} index
   * @param {typeof standing} square
   */
  function show(index, square) {
    [chosen, standing] = [index, square];
    const piece = pieces[index];
    const names = piece.moves.filter(([from]) => from === square.name).map(([, to]) => to);
    const cells = layout.cells.map((cell, other) => ({ ...cell, piece: squares[other] === square ? piece : null, changed: false, mark: null }));
    board.show({ ...layout, cells }, []);
    // It can be lifted, and put down anywhere.
    board.offer([{ move: '', text: '', label: null, gestures: [{ from: square.place }] }], { lit: squares.filter(({ name }) => names.includes(name)).map(({ place }) => place) });
    [...tray.children].forEach((child, other) => (child.ariaPressed = String(other === index)));
    status.say('plain', element('strong', {}, `${counted(names.length, 'move')} from ${square.name}.`), ` ${names.join(' ')}`);
  }

  status.during('Asking the rules…', async () => {
    pieces = await new Lane(lifetime).run('reach', { program });
    if (pieces.length === 0) throw new Error('piece_move/3 and piece_look/3 have no piece in common');
    fill(tray, pieces.map((piece, index) =>
      element('button', { type: 'button', 'aria-label': `${piece.colour} ${piece.name}`, click: () => show(index, standing) }, drawPiece(piece))));
    show(0, standing);
  });
  return element('div', { class: 'split' },
    element('div', { class: 'stage' }, board.root),
    element('div', { class: 'stack' },
      status.root,
      element('section', { class: 'card stack' }, element('h2', {}, 'Choose a piece, and click or drag it to a square'), tray),
      row(button('Back to the game', leave))));
}
