// What a program prints, and the prompt at which it reads.

import { VERBATIM, button, element } from '../dom.js';

export class Terminal {
  output = element('pre', { class: 'output', 'aria-label': 'Output', role: 'log', tabindex: 0 });
  /** It has room for several lines, since a box for one would run pasted lines together. */
  #box = element('textarea', { 'aria-label': 'Input', rows: 1, placeholder: 'Input for the program', ...VERBATIM });
  prompt = element('div', { class: 'prompt', hidden: true },
    this.#box,
    button('Send', () => this.#send()),
    button('End of input', () => this.#offer([null])));
  /** What was typed before the program asked for it. @type {(string | null)[]} */
  #ahead = [];
  /** @type {((line: string | null) => void) | null} */
  #reader = null;
  #isDue = false;

  constructor() {
    this.#box.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing) return;
      event.preventDefault();
      this.#send();
    });
  }

  /** @param {Node | string} text */
  print(text) {
    if (!this.#isDue) {
      // It follows the end, unless the reader has scrolled away from there.
      const { scrollHeight, scrollTop, clientHeight } = this.output;
      const follows = scrollHeight - scrollTop - clientHeight < 30;
      requestAnimationFrame(() => {
        this.#isDue = false;
        if (follows) this.output.scrollTop = this.output.scrollHeight;
      });
    }
    this.#isDue = true;
    this.output.append(text);
  }

  /**
   * Gives the next line to `reader` once there is one, or `null` for the end of input.
   * @param {(line: string | null) => void} reader
   */
  read(reader) {
    this.#reader = reader;
    if (this.prompt.hidden) {
      this.prompt.hidden = false;
      this.#box.focus({ preventScroll: true });
    }
    this.#offer([]);
  }

  close() {
    this.prompt.hidden = true;
    this.#reader = null;
  }

  #send() {
    const lines = this.#box.value.replace(/\n$/, '').split('\n');
    this.#box.value = '';
    this.#box.focus({ preventScroll: true });
    this.#offer(lines);
  }

  /** @param {(string | null)[]} lines */
  #offer(lines) {
    if (lines.length > 0) this.#ahead = this.#ahead.concat(lines);
    const reader = this.#reader;
    if (!reader || this.#ahead.length === 0) return;
    const line = this.#ahead.shift() ?? null;
    this.#reader = null;
    if (line !== null) this.print(element('kbd', {}, `${line}\n`));
    reader(line);
  }
}
