// Every text that can be edited. A draft lies over its original, and goes with each job in its place.
/** @import { Catalog, Program } from './protocol.js' */

import { keep, keysAfter, recall } from './storage.js';

/** @typedef {'file' | 'own' | 'examples' | 'games' | 'rules'} Shelf */

/** @type {Map<string, Source>} */
export const sources = new Map();

/** It fires `follow` when its file has been saved, or another tab has changed its draft. */
export class Source extends EventTarget {
  /**
   * @param {Shelf} shelf
   * @param {string} name
   * @param {string} original
   * @param {string} path Tells apart the drafts of two files with one name.
   */
  constructor(shelf, name, original, path = name) {
    super();
    this.id = `${shelf}/${name}`;
    this.draftKey = `draft:${shelf}/${path}`;
    this.shelf = shelf;
    this.name = name;
    this.original = original;
    this.text = recall(this.draftKey, original);
    /** Why the file that it follows cannot be read. */
    this.trouble = '';
    /** Whether the draft will survive a reload. */
    this.isKept = true;
    sources.set(this.id, this);
  }

  get isEdited() {
    return this.text !== this.original;
  }

  get isCosmos() {
    return this.name.endsWith('.co');
  }

  /** @returns {Program} */
  get program() {
    return { name: this.name, text: this.text, library: this.shelf === 'rules' };
  }

  /** @param {string} text */
  edit(text) {
    this.text = text;
    this.isKept = keep(this.draftKey, this.isEdited ? text : null) || !this.isEdited;
  }

  /** The draft that was last put aside, for a page to offer back. */
  get aside() {
    return recall(`aside:${this.draftKey}`, '');
  }

  putAside() {
    keep(`aside:${this.draftKey}`, this.text);
  }

  /** Takes the draft as another tab has left it, and says whether that changed it. */
  catchUp() {
    const text = recall(this.draftKey, this.original);
    if (!this.isKept || text === this.text) return false;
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

/** @param {Catalog} catalog */
export function shelve({ rules, starters, games }) {
  shelveOwn();
  for (const [name, text] of starters) new Source('examples', name, text);
  for (const [name, text] of rules) new Source(games.includes(name) ? 'games' : 'rules', `${name}.pl`, text);
}

function shelveOwn() {
  for (const name of ['draft.pl', 'draft.co', ...keysAfter('draft:own/'), ...keysAfter('aside:draft:own/')]) {
    if (!sources.has(`own/${name}`)) new Source('own', name, '');
  }
}

/** Takes what other tabs have typed, so that this one never writes an older text over it. Gives what changed. */
export function catchUp() {
  shelveOwn();
  return [...sources.values()].filter((source) => source.catchUp());
}

/** @param {Shelf} shelf */
export const onShelf = (shelf) => [...sources.values()].filter((source) => source.shelf === shelf);

/** The shipped rule files that have been changed. */
export const editedRules = () => [...onShelf('games'), ...onShelf('rules')].filter((source) => source.isEdited);
