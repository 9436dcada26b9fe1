// A game in progress. The store has its seed and moves, and the rules are asked for all else.
// A move is stored only once the rules have shown where it leads, so the board and the store always agree.
/** @import { Program } from '../protocol.js' */
/** @import { Source } from '../sources.js' */
/** @import { Advice, Choice, Gesture, Position } from './protocol.js' */

import { isStop } from '../api.js';
import { button, element, field, fill, row, select } from '../dom.js';
import { Status, capitalised, sentence } from '../frame.js';
import { editedRules } from '../sources.js';
import { Kept } from '../storage.js';
import { balance } from './balance.js';
import { Board } from './board.js';
import { cover, lookAway } from './cover.js';
import { explorer } from './explorer.js';
import { MoveList } from './move-list.js';
import { drawPiece } from './piece.js';
import { Referee } from './referee.js';
import { SavedGame } from './saved.js';

/** For the players whose names on the command line are not plain words. @type {Record<string, string | undefined>} */
const TITLES = { alphabeta: 'Alpha-beta', mcts: 'Monte Carlo', first: 'First legal move' };

/** @param {Gesture} gesture A column goes by its number. */
const keyOf = ({ key, column }) => key ?? column?.toString();

/** @param {Position} position */
const movesOf = ({ unlisted, played }) => unlisted + played.length;

export class Table {
  /** The rules as they were at the last refresh. Text that is still being typed does not reach the game. @type {Program} */
  #program;
  #rulesStamp = '';
  /** @type {Position | null} */
  #position = null;
  /** The moves that a person may make now: none while the rules are being asked. @type {Choice[]} */
  #open = [];
  /** Keys that were pressed faster than the rules could answer. @type {string[]} */
  #typedAhead = [];
  /** Ends whatever the table is waiting for. */
  #round = new AbortController();
  /** A person's move that the rules have yet to answer, or that they failed on. @type {string | undefined} */
  #unanswered;
  /** The side that has said that the others are looking away. @type {string | null} */
  #alone = null;
  /** Ends the empty board or the balance report, if one has taken the game's place. @type {AbortController | null} */
  #aside = null;
  /** Another tab has moved while this one was hidden. */
  #isBehind = false;
  #listsAll = false;
  /** Why the computer's last move was little better than a random one. @type {string | null} */
  #caveat = null;
  #status = new Status();
  #warnings = element('div', { class: 'stack warnings' });
  #board = new Board({ pick: (choices, _, isRepeat) => this.#pick(choices, isRepeat), swipe: (direction) => this.#press(direction) });
  #stage = element('div', { class: 'stage' });
  #seats = element('div', { class: 'row seats' });
  /** The moves that cannot be made by pointing at the board, such as a bet or a pass. */
  #calls = element('div', { class: 'calls', role: 'group', 'aria-label': 'Moves', hidden: true });
  #legal = row();
  #legalFold = element('details', {}, element('summary', {}, 'Legal moves'), this.#legal);
  #played = new MoveList(() => {
    this.#listsAll = true;
    this.#go();
  });
  #undo = button('Undo', () => this.#takeBack());
  #hint = button('Hint', () => this.#suggest());
  #retry = button('Try again', () => this.#go(this.#unanswered), { hidden: true });
  #pause = button('Pause', () => this.#setPaused(!this.saved.isPaused), { hidden: true });
  #previous = button('Previous game', () => this.#bringBack(), { hidden: true });
  #explore = button('Empty board', () => this.#openExplorer(), { hidden: true });

  /**
   * @param {Source} source
   * @param {AbortSignal} lifetime
   */
  constructor(source, lifetime) {
    this.source = source;
    this.lifetime = lifetime;
    this.#program = source.program;
    this.referee = new Referee(lifetime);
    this.saved = new SavedGame(source.id, lifetime);
    /** By seat. The last takes any that are left. */
    this.players = new Kept(`players:${source.id}`, ['human', 'alphabeta'], lifetime);
    this.view = element('div', { class: 'split' }, this.#stage, element('div', { class: 'stack' },
      this.#status.root,
      this.#calls,
      this.#warnings,
      row(button('New game', () => this.#restart(), { class: 'primary' }), this.#undo, this.#hint, this.#pause, this.#retry),
      element('section', { class: 'card stack' }, this.#seats, this.#played.parts, this.#legalFold),
      row(button('Is it fair?', () => this.#openAside((...rest) => balance(this.#program, ...rest))), this.#explore, this.#previous)));
    this.root = element('div', {}, this.view);
    this.#status.say('busy', 'Asking the rules…');
    // Before the board's own use of the arrows, which gives way to a game that has them as moves.
    addEventListener('keydown', (event) => this.#onKey(event), { signal: lifetime, capture: true });
    for (const kept of [this.saved.kept, this.players]) kept.addEventListener('follow', () => this.#follow());
    document.addEventListener('visibilitychange', () => this.#isBehind && this.#follow(), { signal: lifetime });
  }

  /** Takes the rules as they are now, and plays on by them. */
  refresh() {
    const stamp = JSON.stringify([this.source.program, editedRules().map(({ text }) => text)]);
    if (stamp !== this.#rulesStamp) [this.#program, this.#rulesStamp, this.#caveat] = [this.source.program, stamp, null];
    this.#closeAside();
  }

  #follow() {
    this.#typedAhead = [];
    this.#isBehind = document.hidden;
    if (document.hidden || this.#aside) this.#interrupt();
    else this.#go();
  }

  /** Drops what the table was waiting for, and gives the signal of what comes next. */
  #interrupt() {
    this.#round.abort();
    this.#round = new AbortController();
    [this.#unanswered, this.#retry.hidden] = [undefined, true];
    this.#offer([]);
    return AbortSignal.any([this.lifetime, this.#round.signal]);
  }

  /**
   * Shows the stored game, and lets the computer move until it is a person's turn.
   * @param {string} [move] A person's move, to be made first.
   */
  async #go(move) {
    const signal = this.#interrupt();
    this.#unanswered = move;
    try {
      let position = await this.#advance(signal, move);
      for (let player; (player = this.#computerToMove(position));) position = await this.#think(signal, position, player);
      if (position.turn === null || this.#playerOf(position.turn) !== 'human') return;
      this.#offer(position.choices);
      while (this.#open.length > 0 && this.#typedAhead.length > 0) this.#press(this.#typedAhead.shift() ?? '');
    } catch (error) {
      if (signal.aborted || isStop(error)) return;
      this.#status.fail(error);
      [this.#typedAhead, this.#retry.hidden] = [[], false];
      this.#undo.disabled = this.saved.game.moves.length === 0 && !this.saved.hasPrevious;
      if (this.#unanswered) this.#offer(this.#position?.choices ?? []);
    }
  }

  /**
   * Shows the stored game, or else what a move makes of it, which is then stored.
   * @param {AbortSignal} signal
   * @param {string} [move]
   */
  async #advance(signal, move) {
    const { seed, moves: stored } = this.saved.game;
    // Moves that a change of rules has cut off were kept until now, in case it was undone.
    const count = move && this.#position ? movesOf(this.#position) : stored.length;
    const moves = move ? [...stored.slice(0, count), move] : stored;
    const question = { people: this.players.value.map((player) => player === 'human'), alone: this.#alone, listed_from: this.#listsAll ? 0 : null };
    /** @type {Position} */
    const position = await this.referee.ask({ program: this.#program, seed, moves }, question, signal);
    // If another tab has moved first, this ends the round.
    this.saved.kept.catchUp();
    signal.throwIfAborted();
    if (move) this.saved.write(count, move);
    [this.#unanswered, this.#listsAll] = [undefined, false];
    this.#show(position, moves.length);
    return position;
  }

  /** @param {Position} position */
  #computerToMove(position) {
    const player = position.turn && this.#playerOf(position.turn);
    // Where changed rules have cut the game short, a move now would lose the rest of it.
    return player !== 'human' && !this.#isPaused && movesOf(position) === this.saved.game.moves.length && player;
  }

  /**
   * @param {AbortSignal} signal
   * @param {Position} position
   * @param {string} player
   * @returns {Promise<Position>}
   */
  async #think(signal, { sides, turn, caption }, player) {
    this.#status.say('busy', sides.length > 1 ? `${capitalised(turn ?? '')} is thinking…` : 'Thinking…', caption && ` ${sentence(caption)}`);
    const move = async () => {
      /** @type {Advice} */
      const { move, caveat } = await this.referee.ask({ program: this.#program, ...this.saved.game }, { adviser: player }, signal);
      [this.#typedAhead, this.#caveat] = [[], caveat];
      return this.#advance(signal, move);
    };
    // One tab thinks, and the others follow. Only a secure address has locks: elsewhere the first to finish moves.
    return navigator.locks?.request(`knave:game:${this.source.id}`, { signal }, move) ?? move();
  }

  get #isPaused() {
    return !this.#hasPerson && this.saved.isPaused;
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    this.saved.isPaused = isPaused;
    this.#typedAhead = [];
    this.#go();
  }

  /** @param {string} side */
  #playerOf(side) {
    const players = this.players.value;
    return players[Math.min(this.#position?.sides.indexOf(side) ?? 0, players.length - 1)];
  }

  /**
   * @param {Position} position
   * @param {number} stored How many moves the store has, which changed rules may not all allow.
   */
  #show(position, stored) {
    const { turn, sides, explorable, warning } = position;
    const isNewCast = String(sides) !== String(this.#position?.sides);
    this.#position = position;
    this.#showStage(position);
    if (isNewCast) fill(this.#seats, sides.map((side, seat) => this.#seat(side, seat, sides)));
    this.#seats.querySelectorAll('select').forEach((list, seat) => {
      if (list.value !== this.#playerOf(sides[seat])) list.value = this.#playerOf(sides[seat]);
    });
    if (turn === null || position.covered || !this.#hasPerson) {
      fill(this.#calls);
      fill(this.#legal);
      this.#legalFold.hidden = true;
    }
    if (!this.#hasPerson) this.#calls.hidden = true;
    this.#offer([]);
    this.#played.show(position);
    this.#undo.disabled = this.#moveToTakeBack() < 0 && !this.saved.hasPrevious;
    this.#hint.disabled = turn === null || position.covered || !this.#hasPerson;
    this.#previous.hidden = !this.saved.hasPrevious;
    this.#pause.hidden = this.#hasPerson || turn === null;
    this.#pause.textContent = this.#isPaused ? 'Carry on' : 'Pause';
    this.#explore.hidden = !explorable;
    fill(this.#warnings, [warning, this.#caveat].map((text) => text && element('p', { class: 'notice' }, sentence(text))));
    this.#announce(position, movesOf(position) < stored);
  }

  /**
   * @param {Position} position
   * @param {boolean} isCutShort
   */
  #announce(position, isCutShort) {
    const { caption, turn, ending, losers, sides, choice_kept_from: others } = position;
    const headline = ending ? `Game over: ${ending}` : this.#isPaused ? 'Paused' : sides.length === 1 ? 'Your move' : `${turn} to move`;
    const people = sides.filter((side) => this.#playerOf(side) === 'human');
    const isDefeat = people.length > 0 && people.every((side) => losers.includes(side));
    const playOn = () => {
      this.saved.write(movesOf(position));
      this.#setPaused(false);
    };
    this.#status.say(isDefeat ? 'bad' : ending ? 'good' : 'plain',
      element('strong', {}, sentence(headline)),
      caption && ` ${sentence(caption)}`,
      others.length > 0 && ` This move is secret: ${lookAway(others)}`,
      isCutShort && ` The rules no longer allow move ${movesOf(position) + 1}. `,
      isCutShort && turn !== null && button('Play on from here', playOn, { class: 'link' }));
  }

  /** @param {Position} position */
  #showStage(position) {
    const { board, hands, text, confidant, covered } = position;
    const [first, second] = this.players.value;
    const isFlipped = board?.style === 'checkered' && first !== 'human' && second === 'human';
    this.#board.show(board, hands, isFlipped);
    this.#alone = covered ? null : confidant;
    if (covered) {
      // The last person's moves and keys are not the next one's.
      this.#typedAhead = [];
      const made = cover(position, () => {
        this.#alone = confidant;
        this.#go();
      });
      fill(this.#stage, made);
      if (document.activeElement === document.body) made.focus();
    } else if (text !== null) {
      fill(this.#stage, element('pre', { class: text.trim().includes('\n') ? 'card' : 'card term' }, text));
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
      this.players.value = sides.map((other) => this.#playerOf(other)).with(seat, player);
      this.#caveat = null;
      // Or the arrow keys, on their way through this list, would have the game played out.
      this.#setPaused(!this.#hasPerson);
    }));
  }

  /** @param {Choice[]} choices */
  #offer(choices) {
    this.#open = choices;
    this.#board.offer(choices);
    this.#board.isBusy = choices.length === 0 && !this.#position?.ending;
    if (choices.length > 0) this.#list(choices);
    // The old moves stay in view while the rules are asked, but cannot be made.
    else for (const old of [...this.#calls.children, ...this.#legal.children]) old.ariaDisabled = 'true';
  }

  /** @param {Choice[]} choices */
  #list(choices) {
    const calls = choices.filter(({ gestures }) => !this.#position?.board || gestures.every(({ key }) => key));
    this.#calls.hidden = calls.length === 0;
    this.#legalFold.hidden = calls.length === choices.length;
    fill(this.#calls, this.#buttons(calls));
    fill(this.#legal, this.#buttons(this.#legalFold.hidden ? [] : choices));
  }

  /** @param {Choice[]} choices */
  #buttons(choices) {
    return choices.map(({ move, text }) => {
      const click = (/** @type {MouseEvent} */ { detail }) => this.#pick(this.#open.filter((open) => open.move === move), detail > 1);
      return element('button', { type: 'button', class: 'chip code', click }, text);
    });
  }

  /**
   * @param {Choice[]} choices All that a gesture could mean, such as four promotions.
   * @param {boolean} isRepeat It is the second half of a double click, or a key that is held down.
   */
  #pick(choices, isRepeat = false) {
    if (isRepeat && this.#position?.sides.length !== 1) return;
    if (choices.length === 1) this.#go(choices[0].move);
    if (choices.length < 2) return;
    const buttons = this.#buttons(choices);
    choices.forEach(({ label }, index) => label && buttons[index].prepend(drawPiece(label)));
    this.#status.say('plain', element('p', {}, 'Which move?'), element('div', { class: 'row picker' }, buttons));
    buttons[0].focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTyping = event.target instanceof HTMLElement && (event.target.isContentEditable || event.target.matches('input, select, textarea'));
    if (isTyping || event.altKey || this.#aside || !this.view.isConnected) return;
    if (event.ctrlKey || event.metaKey) {
      if (event.key.toLowerCase() !== 'z' || event.shiftKey) return;
      event.preventDefault();
      return this.#takeBack();
    }
    const keys = this.#position?.choices.flatMap(({ gestures }) => gestures.map(keyOf)) ?? [];
    const typed = event.key === ' ' ? 'space' : event.key.replace(/^Arrow(.*)/, (_, way) => way.toLowerCase());
    // A capital is its small letter, unless the game tells them apart.
    const key = typed.length > 1 || keys.includes(typed) ? typed : typed.toLowerCase();
    const steers = event.key.startsWith('Arrow') && ['up', 'down', 'left', 'right'].some((way) => keys.includes(way));
    if (steers || keys.includes(key)) event.preventDefault();
    if (this.#open.length > 0) this.#press(key, event.repeat);
    // A letter that has no move here may have one in the position to come.
    else if ((event.defaultPrevented || (typed.length === 1 && keys.some(Boolean))) && !event.repeat) this.#typedAhead.push(key);
  }

  /**
   * @param {string} key
   * @param {boolean} [isRepeat]
   */
  #press(key, isRepeat) {
    this.#pick(this.#open.filter(({ gestures }) => gestures.some((gesture) => keyOf(gesture) === key)), isRepeat);
  }

  get #hasPerson() {
    return this.#position?.sides.some((side) => this.#playerOf(side) === 'human') ?? true;
  }

  /** The index of a person's last move or, in a game with no person, of the last. It is -1 if there is none. */
  #moveToTakeBack() {
    const stored = this.saved.game.moves.length;
    if (!this.#position || !this.#hasPerson) return Math.min(stored, this.#position ? movesOf(this.#position) : stored) - 1;
    // The position lags behind the store after a quick Undo.
    const { played, unlisted } = this.#position;
    const last = played.findLastIndex(({ side }, index) => unlisted + index < stored && this.#playerOf(side) === 'human');
    return Math.min(unlisted + last, stored - 1);
  }

  #takeBack() {
    // A move that is still on its way is not in the store, so to drop it is enough.
    if (!this.#unanswered || !this.#retry.hidden) {
      const last = this.#moveToTakeBack();
      if (last < 0) return this.#bringBack();
      this.saved.write(last);
    }
    this.#caveat = null;
    this.#setPaused(!this.#hasPerson);
  }

  #restart() {
    this.saved.renew();
    this.#caveat = null;
    this.#setPaused(false);
  }

  #bringBack() {
    this.saved.bringBack();
    this.#caveat = null;
    this.#setPaused(!this.#hasPerson);
  }

  #suggest() {
    const [{ signal }, position] = [this.#round, this.#position];
    if (!position || this.#open.length === 0) return;
    const { seed, moves } = this.saved.game;
    const game = { program: this.#program, seed, moves: moves.slice(0, movesOf(position)) };
    this.#status.during('Thinking…', async () => {
      /** @type {Advice} */
      const { move, forecast, caveat } = await this.referee.ask(game, { adviser: 'human' }, signal);
      const hint = this.#open.find((choice) => choice.move === move);
      this.#board.offer(this.#open, { hint });
      this.#status.say('plain', element('strong', {}, `Hint: ${hint?.text}`), forecast && ` (${forecast})`, caveat && element('p', {}, sentence(caveat)));
    });
  }

  #openExplorer() {
    const layout = this.#position?.board;
    if (layout) this.#openAside((...rest) => explorer(this.#program, layout, ...rest));
  }

  /** @param {(lifetime: AbortSignal, leave: () => unknown) => HTMLElement} make */
  #openAside(make) {
    this.#interrupt();
    this.referee.close();
    this.#aside = new AbortController();
    fill(this.root, make(AbortSignal.any([this.lifetime, this.#aside.signal]), () => this.#closeAside()));
  }

  #closeAside() {
    if (this.#aside) fill(this.root, this.view);
    this.#aside?.abort();
    this.#aside = null;
    this.#go();
  }
}
