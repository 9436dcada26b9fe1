// Undo for each text box by itself. Chromium has one history for the whole page, so its Ctrl+Z reaches into
// other boxes, and the only edit by script that joins that history takes seconds on a long text.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */
/** @typedef {{at: number, removed: string, inserted: string}} Step */

const MOST_STEPS = 1000;

/** Milliseconds between two keys that are still undone together. */
const BURST = 1000;
const TYPING = ['insertText', 'insertCompositionText', 'deleteContentBackward', 'deleteContentForward'];

class History {
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  #latest = { kind: '', time: 0, caret: 0 };

  /** @param {Box} box */
  constructor(box) {
    this.box = box;
    this.text = box.value;
  }

  /**
   * Notes whatever has changed since it last looked.
   * @param {string} kind The `inputType` of the edit, if there was one.
   */
  record(kind = '') {
    const { value } = this.box;
    if (value === this.text) return;
    const [caret, time, latest] = [this.box.selectionEnd ?? value.length, performance.now(), this.#latest];
    const isNear = Math.abs(caret - latest.caret) <= Math.abs(value.length - this.text.length);
    const joined = TYPING.includes(kind) && kind === latest.kind && time - latest.time < BURST && isNear && this.#past.pop();
    const before = joined ? this.text.slice(0, joined.at) + joined.removed + this.text.slice(joined.at + joined.inserted.length) : this.text;
    this.#past.push(difference(before, value, caret));
    if (this.#past.length > MOST_STEPS) this.#past.shift();
    [this.text, this.#future, this.#latest] = [value, [], { kind, time, caret }];
  }

  /** @param {boolean} isBack */
  travel(isBack) {
    this.record();
    const [from, to] = isBack ? [this.#past, this.#future] : [this.#future, this.#past];
    const step = from.pop();
    if (!step) return;
    to.push({ at: step.at, removed: step.inserted, inserted: step.removed });
    this.box.setRangeText(step.removed, step.at, step.at + step.inserted.length, 'end');
    this.text = this.box.value;
    this.#latest.kind = '';
    this.box.dispatchEvent(new InputEvent('input', { bubbles: true, inputType: isBack ? 'historyUndo' : 'historyRedo' }));
  }
}

/**
 * @param {string} before
 * @param {string} after
 * @param {number} caret Where the change ends, which repeated letters would leave in doubt.
 * @returns {Step}
 */
function difference(before, after, caret) {
  let [at, rest] = [0, 0];
  while (rest < Math.min(before.length, after.length - caret) && before[before.length - 1 - rest] === after[after.length - 1 - rest]) rest++;
  while (at + rest < Math.min(before.length, after.length) && before[at] === after[at]) at++;
  // A copy, since a slice keeps the whole of its text alive.
  return structuredClone({ at, removed: before.slice(at, before.length - rest), inserted: after.slice(at, after.length - rest) });
}

/** @type {WeakMap<Box, History>} */
const histories = new WeakMap();

/** @param {EventTarget | null} box */
function historyOf(box) {
  if (!(box instanceof HTMLTextAreaElement || (box instanceof HTMLInputElement && box.type === 'text')) || box.readOnly) return undefined;
  if (!histories.has(box)) histories.set(box, new History(box));
  return histories.get(box);
}

/**
 * Replaces a part of a box's text, as one edit that can be undone.
 * @param {Box} box
 * @param {[number, number]} range
 * @param {string} text
 * @param {[number, number]} [selection] What is selected afterwards, if not the end of the new text.
 */
export function replaceRange(box, [start, end], text, selection) {
  historyOf(box)?.record();
  box.setRangeText(text, start, end, 'end');
  if (selection) box.setSelectionRange(...selection);
  box.dispatchEvent(new InputEvent('input', { bubbles: true, inputType: 'insertReplacementText' }));
}

export function undoEachBoxAlone() {
  /** @type {(event: Event, box: EventTarget | null, isBack: boolean) => void} */
  const travel = (event, box, isBack) => {
    event.preventDefault();
    historyOf(box)?.travel(isBack);
  };
  addEventListener('keydown', (event) => {
    const key = event.key?.toLowerCase();
    const isOurs = (event.ctrlKey || event.metaKey) && !event.altKey && (key === 'z' || (key === 'y' && event.ctrlKey));
    if (isOurs && !event.defaultPrevented && historyOf(event.target)) travel(event, event.target, key === 'z' && !event.shiftKey);
  });
  addEventListener('beforeinput', (event) => {
    // From a menu or a gesture, and aimed at whichever box the browser last saw edited.
    if (event.inputType.startsWith('history')) travel(event, document.activeElement, event.inputType === 'historyUndo');
    else historyOf(event.target)?.record();
  }, { capture: true });
  addEventListener('input', (event) => historyOf(event.target)?.record(event instanceof InputEvent ? event.inputType : ''), { capture: true });
}
