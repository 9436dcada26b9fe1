// A genre's work in progress, which all tabs share: the sheet, its undo history, and the sheets that it replaced.
/** @import { Patch, Sheet } from './sheet.js' */

import { randomSeed } from '../api.js';
import { Kept } from '../storage.js';
import { asSetter, patched, puzzleOf, withoutMarks } from './sheet.js';

/** @typedef {{sheet: Sheet, past: Patch[], future: Patch[], earlier: Sheet[], isSetting: boolean}} State */

/** Characters of undo history, which shares the browser's store with every draft. */
const MOST_HISTORY = 60_000;

/**
 * The part of a patch that changes something.
 * @param {Sheet} sheet
 * @param {Patch} patch
 */
const effectOf = (sheet, patch) => Object.fromEntries(Object.entries(patch).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(sheet[key] ?? null)));

/**
 * @param {Sheet} sheet
 * @param {Patch} patch
 */
const inverseOf = (sheet, patch) => Object.fromEntries(Object.keys(patch).map((key) => [key, sheet[key] ?? null]));

/**
 * @param {State} state
 * @param {Patch} patch
 * @returns {State}
 */
function changed(state, patch) {
  const effect = effectOf(state.sheet, patch);
  if (Object.keys(effect).length === 0) return state;
  const past = state.sheet.size ? [...state.past, inverseOf(state.sheet, effect)] : [];
  for (let length = JSON.stringify(past).length; length > MOST_HISTORY && past.length > 1;) length -= JSON.stringify(past.shift()).length;
  return { ...state, sheet: patched(state.sheet, effect), past, future: [] };
}

/**
 * The earlier sheets once this one is left. Only one that somebody has written on is worth keeping.
 * @param {State} state
 */
function shelved({ sheet, earlier }) {
  if (!sheet.own && Object.keys(withoutMarks(sheet)).length === 0) return earlier;
  return [sheet, ...without(earlier, sheet)];
}

/**
 * @param {Sheet[]} sheets
 * @param {Sheet} sheet
 */
const without = (sheets, sheet) => sheets.filter(({ id }) => id !== sheet.id);

/** The same for two copies of a sheet. @param {Sheet} sheet */
const contentOf = (sheet) => JSON.stringify(Object.entries(sheet).filter(([key]) => key !== 'id').sort());

export class Work {
  #kept;
  #onChange;

  /**
   * @param {string} id
   * @param {AbortSignal} lifetime
   * @param {() => void} onChange Called for a change in any tab.
   */
  constructor(id, lifetime, onChange) {
    /** @type {State} */
    const empty = { sheet: {}, past: [], future: [], earlier: [], isSetting: false };
    this.#kept = new Kept(`puzzle:${id}`, empty, lifetime);
    this.#kept.addEventListener('follow', onChange);
    this.#onChange = onChange;
  }

  get state() {
    return this.#kept.value;
  }

  /** The sheets that somebody has written on, the latest first. */
  get all() {
    return shelved(this.state);
  }

  /**
   * Puts sheets from elsewhere among the earlier ones.
   * @param {Sheet[]} sheets
   */
  add(sheets) {
    const known = new Set(this.all.map(contentOf));
    const added = sheets.filter((sheet) => !known.has(contentOf(sheet))).map((sheet) => ({ ...sheet, id: randomSeed() }));
    if (added.length > 0) this.#update((state) => ({ ...state, earlier: [...state.earlier, ...added] }));
  }

  /** @param {(state: State) => State} update */
  #update(update) {
    const before = this.state;
    const after = update(before);
    if (after === before) return;
    this.#kept.value = after;
    this.#onChange();
  }

  /** @param {boolean} isSetting */
  setMode(isSetting) {
    this.#update((state) => ({ ...state, isSetting }));
  }

  /** @param {Patch} patch */
  mark(patch) {
    this.#update((state) => changed(state, patch));
  }

  /** @param {Patch} patch Of clues and walls. */
  set(patch) {
    this.#update((state) => {
      const effect = effectOf(state.sheet, patch);
      return Object.keys(effect).length > 0 ? changed(state, asSetter(state.sheet, effect)) : state;
    });
  }

  /**
   * A puzzle that has been worked on before comes back as it was left.
   * @param {Sheet} fresh A new sheet, with no id, or an earlier one.
   * @param {boolean} [isSetting]
   */
  replace(fresh, isSetting) {
    this.#update((state) => {
      const puzzle = puzzleOf(fresh);
      const isMeant = (/** @type {Sheet} */ known) => ('id' in fresh ? known.id === fresh.id : puzzleOf(known) === puzzle);
      const sheet = [state.sheet, ...state.earlier].find(isMeant) ?? { ...fresh, id: randomSeed() };
      const patch = { ...Object.fromEntries(Object.keys(state.sheet).map((key) => [key, null])), ...sheet };
      return { ...changed(state, patch), earlier: without(shelved(state), sheet), isSetting: isSetting ?? state.isSetting };
    });
  }

  /** @param {Sheet} sheet */
  forget(sheet) {
    this.#update((state) => ({ ...state, earlier: without(state.earlier, sheet) }));
  }

  /** @param {'past' | 'future'} from */
  travel(from) {
    this.#update((state) => {
      const [patch, to] = [state[from].at(-1), from === 'past' ? /** @type {const} */ ('future') : /** @type {const} */ ('past')];
      if (!patch) return state;
      const sheet = patched(state.sheet, patch);
      const earlier = sheet.id === state.sheet.id ? state.earlier : without(shelved(state), sheet);
      return { ...state, sheet, earlier, [from]: state[from].slice(0, -1), [to]: [...state[to], inverseOf(state.sheet, patch)] };
    });
  }
}
