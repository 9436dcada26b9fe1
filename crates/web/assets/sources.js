// Every text that can be edited. A draft lies over its original, and goes with each job in its place.
/** @import { Catalog, Program } from './protocol.js' */

import { keep, keysAfter, recall } from './storage.js';

/** @typedef {'file' | 'own' | 'examples' | 'games' | 'rules'} Shelf */

/** @type {Map<string, Source>} */
export const sources = new Map();

/** It fires `follow` when its file has been saved. */
export class Source extends EventTarget {
  /**
   * @param {Shelf} shelf
   * @param {string} name
   * @param {string} original
   */
  constructor(shelf, name, original) {
    super();
    this.id = `${shelf}/${name}`;
    this.shelf = shelf;
    this.name = name;
    this.original = original;
    this.text = recall(`draft:${this.id}`, original);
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

  /** @returns {Program} */
  get program() {
    return { name: this.name, text: this.text, library: this.shelf === 'rules' };
  }

  /**
   * Says whether the draft will survive a reload.
   * @param {string} text
   */
  edit(text) {
    this.text = text;
    return keep(`draft:${this.id}`, this.isEdited ? text : null);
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
    // With no draft here, the store is left alone: it may hold another tab's.
    if (wasEdited) this.edit(this.text);
    else this.text = original;
    this.dispatchEvent(new Event('follow'));
  }
}

/** @param {Catalog} catalog */
export function shelve({ rules, starters, games }) {
  for (const name of new Set(['draft.pl', 'draft.co', ...keysAfter('draft:own/')])) new Source('own', name, '');
  for (const [name, text] of starters) new Source('examples', name, text);
  for (const [name, text] of rules) new Source(games.includes(name) ? 'games' : 'rules', `${name}.pl`, text);
}

/** @param {Shelf} shelf */
export const onShelf = (shelf) => [...sources.values()].filter((source) => source.shelf === shelf);

/** The shipped rule files that have been changed. */
export const editedRules = () => [...onShelf('games'), ...onShelf('rules')].filter((source) => source.isEdited);
