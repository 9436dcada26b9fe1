// Every text that can be edited. A draft lies over its original, and goes with each job in its place.
/** @import { Catalog, Program } from './protocol.js' */

import { keep, keysAfter, recall } from './storage.js';

/**
 * A `stray` is the draft of a file that is no longer shipped, or not followed now.
 * @typedef {'file' | 'own' | 'stray' | 'examples' | 'games' | 'genres' | 'rules'} Shelf
 */

/** The drafts that are always there to type in. */
const SCRATCH = ['own/draft.pl', 'own/draft.co'];

/** The key of what belongs to a source, such as its query, its puzzles, its game, or a page of that game's moves. */
const BELONGING = /^([\w-]+):(.*?)(:\d+:\d+)?$/s;

/** A deleted draft stays here, so that each has one object for as long as the tab lives. @type {Map<string, Source>} */
export const sources = new Map();

/** It fires `follow` when its text has changed, other than by `edit`. */
export class Source extends EventTarget {
  /**
   * @param {Shelf} shelf
   * @param {string} name
   * @param {string} original
   * @param {string} path Tells apart the drafts of two files with one name. For a stray, it begins with the old shelf.
   */
  constructor(shelf, name, original, path = name) {
    super();
    /** What its draft is stored under. */
    this.place = shelf === 'stray' ? path : `${shelf}/${path}`;
    this.id = shelf === 'stray' ? path : `${shelf}/${name}`;
    this.shelf = shelf;
    this.name = name;
    this.original = original;
    this.text = recall(`draft:${this.place}`, original);
    /** Why the file that it follows cannot be read. */
    this.trouble = '';
    sources.set(this.id, this);
  }

  get isEdited() {
    return this.text !== this.original;
  }

  get isCosmos() {
    return this.name.endsWith('.co');
  }

  /** Whether it is a draft alone, with no original. */
  get isOwn() {
    return this.shelf === 'own' || this.shelf === 'stray';
  }

  get canBeDeleted() {
    return this.isOwn && !SCRATCH.includes(this.id);
  }

  get exists() {
    return !this.canBeDeleted || this.isEdited || recall(`draft:${this.place}`, null) !== null;
  }

  /** @returns {Program} */
  get program() {
    return { name: this.name, text: this.text, library: this.shelf === 'rules' };
  }

  /** What was last typed in its query box. */
  get query() {
    return recall(`goal:${this.id}`, /** @type {string | null} */ (null));
  }

  set query(query) {
    keep(`goal:${this.id}`, query);
  }

  /** @param {string} text */
  edit(text) {
    this.text = text;
    keep(`draft:${this.place}`, this.isEdited || this.canBeDeleted ? text : null);
  }

  /**
   * Takes a text from outside the editor. The draft that it replaces is put aside.
   * @param {string} text
   */
  receive(text) {
    if (text !== this.text) this.putAside();
    this.edit(text);
    this.dispatchEvent(new Event('follow'));
  }

  /** The drafts that were cleared, reverted or deleted, the latest last. A lone one may be stored bare. */
  get asides() {
    return [recall(`aside:draft:${this.place}`, /** @type {string | string[]} */ ([]))].flat().filter(Boolean);
  }

  set asides(texts) {
    keep(`aside:draft:${this.place}`, texts.length > 0 ? texts : null);
  }

  putAside(text = this.text) {
    if (text && text !== this.original) this.asides = [...this.asides.filter((other) => other !== text), text];
  }

  /** @param {string} text One of its asides. */
  discard(text) {
    this.asides = this.asides.filter((other) => other !== text);
  }

  /** @param {string} text One of its asides. */
  bringBack(text) {
    this.receive(text);
    this.discard(text);
  }

  /** Its text is put aside. */
  delete() {
    this.putAside();
    this.#forget();
  }

  /** @param {string} name That of no other draft. */
  rename(name) {
    const renamed = sourceAt(`own/${name}`);
    renamed.edit(this.text);
    for (const text of this.asides) renamed.putAside(text);
    this.asides = [];
    this.#forget();
    for (const key of keysAfter('')) {
      const [, kind, id, page = ''] = BELONGING.exec(key) ?? [];
      if (id !== this.id || kind === 'draft') continue;
      keep(`${kind}:${renamed.id}${page}`, recall(key, null));
      keep(key, null);
    }
    return renamed;
  }

  #forget() {
    this.text = this.original;
    keep(`draft:${this.place}`, null);
  }

  /** Takes the draft as another tab has left it, and says whether that changed it. */
  catchUp() {
    const text = recall(`draft:${this.place}`, this.original);
    if (text === this.text) return false;
    this.text = text;
    this.dispatchEvent(new Event('follow'));
    return true;
  }

  /**
   * Takes what is now on disk, but never in place of a draft.
   * @param {string} original
   * @param {string} trouble
   */
  follow(original, trouble) {
    if (original === this.original && trouble === this.trouble) return;
    const wasEdited = this.isEdited;
    [this.original, this.trouble] = [original, trouble];
    if (wasEdited) this.edit(this.text);
    else this.text = original;
    this.dispatchEvent(new Event('follow'));
  }
}

/**
 * The source whose draft is stored there. It is made if there is none.
 * @param {string} place
 */
export function sourceAt(place) {
  const known = [...sources.values()].find((source) => source.place === place);
  if (known) return known;
  if (place.startsWith('own/')) return new Source('own', place.slice('own/'.length), '');
  return new Source('stray', place.replace(/^.*[/\\]/s, ''), '', place);
}

/**
 * A draft with this text, under the first name like the given one that would replace no other.
 * @param {string} name
 * @param {string} text
 */
export function addDraft(name, text) {
  for (let copy = 1; ; copy++) {
    const source = sourceAt(`own/${copy === 1 ? name : name.replace(/(\.[^.]*)?$/, `-${copy}$1`)}`);
    if (!source.exists) source.receive(text);
    if (source.text === text) return source;
  }
}

/** @param {Catalog} catalog */
export function shelve({ rules, starters, games, genres }) {
  for (const [name, text] of starters) new Source('examples', name, text);
  for (const [name, text] of rules) new Source(games.includes(name) ? 'games' : 'rules', `${name}.pl`, text);
  for (const [name, text] of genres) new Source('genres', `${name}.pl`, text);
  shelveStored();
}

function shelveStored() {
  for (const place of [...SCRATCH, ...keysAfter('draft:').sort(), ...keysAfter('aside:draft:')]) sourceAt(place);
}

/** Takes what other tabs have typed, so that this one never writes an older text over it. Gives what changed. */
export function catchUp() {
  shelveStored();
  return [...sources.values()].filter((source) => source.catchUp());
}

/** @param {Shelf} shelf */
export const onShelf = (shelf) => [...sources.values()].filter((source) => source.shelf === shelf && source.exists);

/** The shipped rule files that have been changed. */
export const editedRules = () => [...onShelf('games'), ...onShelf('rules')].filter((source) => source.isEdited);
