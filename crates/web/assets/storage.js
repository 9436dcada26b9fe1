// What survives a reload. A browser may refuse to keep anything, and the page then works without.

const PREFIX = 'knave:';

/** The JSON that the browser has refused, by key, which lasts as long as the tab. @type {Map<string, string>} */
export const unkept = new Map();

/** What was stored under each of those keys when it was first refused. @type {Map<string, string | null>} */
const lastSeen = new Map();

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback
 * @returns {Value}
 */
export function recall(key, fallback) {
  try {
    return JSON.parse(unkept.get(key) ?? localStorage.getItem(PREFIX + key) ?? 'null') ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * Says whether it was kept, and fires `kept` on the window. `null` forgets the key.
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  const refused = [...unkept].filter(([other]) => other !== key);
  // This may have made room for the others.
  if (store(key, JSON.stringify(value))) for (const [other, json] of refused) store(other, json);
  dispatchEvent(new Event('kept'));
  return !unkept.has(key);
}

/**
 * @param {string} key
 * @param {string} json
 */
function store(key, json) {
  try {
    const stored = localStorage.getItem(PREFIX + key);
    if (!unkept.has(key)) lastSeen.set(key, stored);
    // Another tab has gone its own way since. Its work stays stored, and this tab's stays here to download.
    if (stored !== lastSeen.get(key)) throw new Error('another tab has stored this');
    if (json === 'null') localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, json);
    unkept.delete(key);
    lastSeen.delete(key);
    return true;
  } catch {
    unkept.set(key, json);
    return false;
  }
}

/**
 * Drops a refused value once another tab has stored a newer one, which it would overwrite when there is room.
 * Gives the rest of its key, if there was one.
 * @param {StorageEvent} event
 * @param {string} start Only for keys that start so.
 */
export function giveWay({ key }, start) {
  const whole = PREFIX + start;
  return key?.startsWith(whole) && unkept.delete(key.slice(PREFIX.length)) ? key.slice(whole.length) : null;
}

/**
 * Work in progress, of which all tabs show the same. The store is its only home, so that no tab can write an
 * older value over a newer one. It fires `follow` when another tab has changed it.
 * @template Value
 */
export class Kept extends EventTarget {
  #key;
  #fallback;
  /** What this tab last wrote or announced. */
  #known;

  /**
   * @param {string} key
   * @param {Value} fallback
   * @param {AbortSignal} lifetime
   */
  constructor(key, fallback, lifetime) {
    super();
    this.#key = key;
    this.#fallback = fallback;
    this.#known = JSON.stringify(this.value);
    // A tab that was put to sleep hears of nothing until it is shown again.
    for (const occasion of ['storage', 'pageshow', 'focus']) addEventListener(occasion, () => this.catchUp(), { signal: lifetime });
  }

  /** A copy: to change it, assign it. */
  get value() {
    return recall(this.#key, this.#fallback);
  }

  set value(value) {
    this.#known = JSON.stringify(value);
    keep(this.#key, value);
  }

  /** Says whether another tab has changed it. */
  catchUp() {
    const known = JSON.stringify(this.value);
    if (known === this.#known) return false;
    this.#known = known;
    this.dispatchEvent(new Event('follow'));
    return true;
  }
}

/**
 * The rest of each key that starts so.
 * @param {string} start
 */
export function keysAfter(start) {
  const whole = PREFIX + start;
  const keys = new Set([...storedKeys(), ...[...unkept.keys()].map((key) => PREFIX + key)]);
  return [...keys].filter((key) => key.startsWith(whole)).map((key) => key.slice(whole.length));
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
