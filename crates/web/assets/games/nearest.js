// What a mistyped name was meant to be.

/** @param {string} name */
const bare = (name) => name.toLowerCase().replace(/\.pl$|[^\p{L}\p{N}]/gu, '');

/**
 * How many letters must be added, dropped or changed.
 * @param {string} one
 * @param {string} other
 */
function distance(one, other) {
  let costs = Array.from({ length: other.length + 1 }, (_, length) => length);
  for (const letter of one) {
    const next = [costs[0] + 1];
    [...other].forEach((wanted, index) => next.push(Math.min(next[index] + 1, costs[index + 1] + 1, costs[index] + Number(letter !== wanted))));
    costs = next;
  }
  return costs[other.length];
}

/**
 * The item with a name that has what was typed in it, or that is two slips from it at most.
 * @template Item
 * @param {string} typed
 * @param {Item[]} items
 * @param {(item: Item) => string[]} namesOf
 */
export function nearest(typed, items, namesOf) {
  const word = bare(typed);
  /** @param {string} name */
  const slips = (name) => (word.length > 2 && name.includes(word) ? Number(name !== word) : distance(word, name));
  const ranked = items.map((item) => ({ item, slips: Math.min(...namesOf(item).map(bare).map(slips)) }));
  return ranked.sort((one, other) => one.slips - other.slips).find(({ slips }) => slips <= Math.min(2, word.length / 2))?.item;
}
