// A game in progress. The page keeps only a seed and the moves, and asks the rules for all else.
/** @import { Choice, Game, Gesture, Position } from './protocol.js' */
/** @import { Source } from '../sources.js' */

import { Lane, randomSeed } from '../api.js';
import { button, element, field, fill, row, select } from '../dom.js';
import { Status, capitalised, sentence } from '../frame.js';
import { keep, recall } from '../storage.js';
import { Board } from './board.js';
import { cover, lookAway } from './cover.js';
import { explorer } from './explorer.js';
import { drawPiece } from './piece.js';

/** @typedef {{seed: number, moves: string[]}} Play */

/** For the players whose names on the command line are not plain words. @type {Record<string, string | undefined>} */
const TITLES = { alphabeta: 'Alpha-beta', mcts: 'Monte Carlo', first: 'First legal move' };

/** @param {Gesture} gesture A column goes by its number. */
const keyOf = ({ key, column }) => key ?? column?.toString();

export class Table {
  /** @type {Position | null} */
  #position = null;
  /** The moves that a person may make now: none while the rules are being asked. @type {Choice[]} */
  #open = [];
  /** Keys that were pressed faster than the rules could answer. @type {string[]} */
  #typedAhead = [];
  /** The side that made each move. Unlike the position, it never lags behind the moves. @type {string[]} */
  #movers = [];
  /** Games that New game put away, so that Undo can bring them back. @type {{play: Play, movers: string[]}[]} */
  #shelf = [];
  /** A game with no person in it is waiting for Carry on. */
  #isPaused = false;
  /** The side that has said that the others are looking away. @type {string | null} */
  #alone = null;
  #status = new Status();
  #board = new Board({ pick: (choices) => this.#pick(choices), swipe: (direction) => this.#press(direction) });
  #stage = element('div', { class: 'stage' });
  #seats = element('div', { class: 'row seats' });
  #legal = row();
  #legalFold = element('details', {}, element('summary', {}, 'Legal moves'), this.#legal);
  #played = element('ol', { class: 'moves', 'aria-label': 'Moves so far', tabindex: 0 });
  #undo = button('Undo', () => this.#takeBack());
  #hint = button('Hint', () => this.#suggest());
  #pause = button('Pause', () => this.#setPaused(!this.#isPaused), { hidden: true });
  #explore = button('Empty board', () => this.#openExplorer(), { hidden: true });

  /**
   * @param {Source} source
   * @param {AbortSignal} lifetime
   */
  constructor(source, lifetime) {
    this.source = source;
    this.lifetime = lifetime;
    this.lane = new Lane(lifetime);
    /** @type {Play} */
    this.play = recall(`game:${source.id}`, { seed: randomSeed(), moves: [] });
    /** By seat. The last takes any that are left. */
    this.players = recall(`players:${source.id}`, ['human', 'alphabeta']);
    this.view = element('div', { class: 'split' }, this.#stage, element('div', { class: 'stack' },
      this.#status.root,
      row(button('New game', () => this.#restart(), { class: 'primary' }), this.#undo, this.#hint, this.#pause, this.#explore),
      element('section', { class: 'card stack' }, this.#seats, this.#played, this.#legalFold)));
    this.root = element('div', {}, this.view);
    this.#status.say('busy', 'Asking the rules…');
    // Before the board's own use of the arrows, which gives way to a game that has them as moves.
    addEventListener('keydown', (event) => this.#onKey(event), { signal: lifetime, capture: true });
  }

  /** Asks the rules, as they are now, for the position, and lets the computer move. */
  async refresh() {
    this.#offer([]);
    keep(`game:${this.source.id}`, this.play);
    if (!this.view.isConnected) fill(this.root, this.view);
    try {
      const people = this.players.map((player) => player === 'human');
      const position = await this.lane.run('position', { ...this.#game(), people, alone: this.#alone });
      this.#show(position);
      const player = position.turn === null ? null : this.#playerOf(position.turn);
      if (player === 'human') {
        this.#offer(position.choices);
        while (this.#open.length > 0 && this.#typedAhead.length > 0) this.#press(this.#typedAhead.shift() ?? '');
      } else if (player && this.#isPaused) {
        this.#status.say('plain', 'Paused.', position.caption && ` ${sentence(position.caption)}`);
      } else if (player && position.played.length === this.play.moves.length) {
        // Where changed rules have cut the game short, a move now would lose the rest of it.
        this.#status.say('busy', position.sides.length > 1 ? `${capitalised(position.turn ?? '')} is thinking…` : 'Thinking…');
        const { move } = await this.lane.run('advice', { game: this.#game(), player });
        this.#typedAhead = [];
        this.#make(move);
      }
    } catch (error) {
      this.#status.fail(error);
    }
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    this.#isPaused = isPaused;
    this.refresh();
  }

  /** @returns {Game} */
  #game() {
    return { program: this.source.program, ...this.play };
  }

  /** @param {string} side */
  #playerOf(side) {
    return this.players[Math.min(this.#position?.sides.indexOf(side) ?? 0, this.players.length - 1)];
  }

  /** @param {Position} position */
  #show(position) {
    const { board, caption, turn, ending, losers, played, choices, sides, explorable } = position;
    const isNewCast = String(sides) !== String(this.#position?.sides);
    this.#position = position;
    this.#movers = played.map(({ side }) => side);
    this.#showStage(position);
    if (isNewCast) fill(this.#seats, sides.map((side, seat) => this.#seat(side, seat, sides)));
    // The board shows no move that has only a key.
    if (isNewCast && choices.some(({ gestures }) => gestures.every(({ key }) => key))) this.#legalFold.open = true;
    if (choices.some(({ gestures }) => !board || gestures.length === 0)) this.#legalFold.open = true;
    // Such as a pass, when there is nothing else.
    if (choices.length === 1 && choices[0].gestures.every(({ key }) => key)) this.#legalFold.open = true;
    // A number is that of a whole round, as chess counts its moves.
    fill(this.#played, played.map(({ side, text }) => element('li', { title: side, class: side !== played[0].side && 'reply' }, text)));
    this.#played.scrollTop = this.#played.scrollHeight;
    this.#undo.disabled = this.#moveToTakeBack() < 0 && this.#shelf.length === 0;
    this.#hint.disabled = turn === null || position.covered;
    this.#pause.hidden = this.#hasPerson || turn === null;
    this.#pause.textContent = this.#isPaused ? 'Carry on' : 'Pause';
    this.#explore.hidden = !explorable;
    const headline = ending ? `Game over: ${ending}` : sides.length === 1 ? 'Your move' : `${turn} to move`;
    const people = sides.filter((side) => this.#playerOf(side) === 'human');
    const isDefeat = people.length > 0 && people.every((side) => losers.includes(side));
    this.#status.say(isDefeat ? 'bad' : ending ? 'good' : 'plain',
      element('strong', {}, sentence(headline)),
      caption && ` ${sentence(caption)}`,
      position.choice_kept_from.length > 0 && ` This move is secret: ${lookAway(position.choice_kept_from)}`,
      played.length < this.play.moves.length && ` The rules no longer allow move ${played.length + 1}.`);
  }

  /** @param {Position} position */
  #showStage(position) {
    const { board, hands, text, confidant, covered } = position;
    const isFlipped = board?.style === 'checkered' && this.players[0] !== 'human' && this.players[1] === 'human';
    this.#board.show(board, hands, isFlipped);
    this.#alone = covered ? null : confidant;
    if (covered) {
      // The last person's moves and keys are not the next one's.
      this.#typedAhead = [];
      fill(this.#legal);
      const made = cover(position, () => {
        this.#alone = confidant;
        this.refresh();
      });
      fill(this.#stage, made);
      if (document.activeElement === document.body) made.focus();
    } else if (text !== null) {
      fill(this.#stage, element('pre', { class: 'card' }, text));
    } else if (!this.#stage.contains(this.#board.root)) {
      fill(this.#stage, this.#board.root);
    }
  }

  /**
   * @param {string} side
   * @param {number} seat
   * @param {string[]} sides
   */
  #seat(side, seat, sides) {
    /** @type {[string, string][]} */
    const players = ['human', ...(this.#position?.strategies ?? [])].map((name) => [name, TITLES[name] ?? capitalised(name)]);
    return field(sides.length === 1 ? 'Player' : `Player of ${side}`, select(players, this.#playerOf(side), (player) => {
      this.players = sides.map((other) => this.#playerOf(other)).with(seat, player);
      keep(`players:${this.source.id}`, this.players);
      // Or the arrow keys, on their way through this list, would have the game played out.
      this.#setPaused(!this.#hasPerson);
    }));
  }

  /** @param {Choice[]} choices */
  #offer(choices) {
    this.#open = choices;
    this.#board.offer(choices);
    this.#board.isBusy = choices.length === 0 && !this.#position?.ending;
    if (choices.length > 0 || this.#position?.ending) fill(this.#legal, this.#buttons(choices));
    // The old moves stay in view while the rules are asked, but cannot be made.
    else for (const old of this.#legal.children) old.ariaDisabled = 'true';
  }

  /** @param {Choice[]} choices */
  #buttons(choices) {
    return choices.map(({ move, text }) => button(text, () => this.#pick(this.#open.filter((open) => open.move === move)), { class: 'chip code' }));
  }

  /** @param {Choice[]} choices All that a gesture could mean, such as four promotions. */
  #pick(choices) {
    if (choices.length === 1) this.#make(choices[0].move);
    if (choices.length < 2) return;
    const buttons = this.#buttons(choices);
    choices.forEach(({ label }, index) => label && buttons[index].prepend(drawPiece(label)));
    this.#status.say('plain', element('p', {}, 'Which move?'), element('div', { class: 'row picker' }, buttons));
    buttons[0].focus();
  }

  /** @param {string} move */
  #make(move) {
    // Moves that a change of rules has cut off were kept until now, in case it was undone.
    this.play.moves = [...this.play.moves.slice(0, this.#movers.length), move];
    this.#movers.push(this.#position?.turn ?? '');
    this.#undo.disabled = false;
    this.refresh();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTyping = event.target instanceof Element && event.target.matches('input, select, textarea');
    if (isTyping || event.altKey || !this.view.isConnected) return;
    if (event.ctrlKey || event.metaKey) {
      if (event.key !== 'z' || event.shiftKey) return;
      event.preventDefault();
      return this.#takeBack();
    }
    const key = event.key === ' ' ? 'space' : event.key.replace(/^Arrow(.*)/, (_, way) => way.toLowerCase());
    const keys = this.#position?.choices.flatMap(({ gestures }) => gestures.map(keyOf)) ?? [];
    const steers = event.key.startsWith('Arrow') && ['up', 'down', 'left', 'right'].some((way) => keys.includes(way));
    if (steers || keys.includes(key)) event.preventDefault();
    if (this.#open.length > 0) this.#press(key);
    else if (event.defaultPrevented && !event.repeat) this.#typedAhead.push(key);
  }

  /** @param {string} key */
  #press(key) {
    this.#pick(this.#open.filter(({ gestures }) => gestures.some((gesture) => keyOf(gesture) === key)));
  }

  get #hasPerson() {
    return this.#position?.sides.some((side) => this.#playerOf(side) === 'human') ?? true;
  }

  /** The index of a person's last move or, in a game with no person, of the last. It is -1 if there is none. */
  #moveToTakeBack() {
    return this.#movers.findLastIndex((side) => !this.#hasPerson || this.#playerOf(side) === 'human');
  }

  #takeBack() {
    const last = this.#moveToTakeBack();
    const earlier = last < 0
      ? this.#shelf.pop()
      : { play: { ...this.play, moves: this.play.moves.slice(0, last) }, movers: this.#movers.slice(0, last) };
    if (!earlier) return;
    [this.play, this.#movers, this.#typedAhead, this.#isPaused] = [earlier.play, earlier.movers, [], !this.#hasPerson];
    this.refresh();
  }

  #restart() {
    if (this.play.moves.length > 0) this.#shelf.push({ play: this.play, movers: this.#movers });
    [this.play, this.#movers, this.#typedAhead] = [{ seed: randomSeed(), moves: [] }, [], []];
    this.#setPaused(false);
  }

  #suggest() {
    if (this.#open.length === 0) return;
    this.#status.during('Thinking…', async () => {
      const { move, forecast } = await this.lane.run('advice', { game: this.#game(), player: 'human' });
      const hint = this.#open.find((choice) => choice.move === move);
      this.#board.offer(this.#open, { hint });
      this.#status.say('plain', element('strong', {}, `Hint: ${hint?.text}`), forecast && ` (${forecast})`);
    });
  }

  #openExplorer() {
    const layout = this.#position?.board;
    if (!layout) return;
    this.lane.stop();
    fill(this.root, explorer(this.source, layout, this.lifetime, () => this.refresh()));
  }
}
