// The moves so far. Only the latest are drawn, so that a long game is as quick as a short one.
/** @import { Position } from './protocol.js' */

import { button, counted, element } from '../dom.js';

export class MoveList {
  #list = element('ol', { class: 'moves', 'aria-label': 'Moves so far', tabindex: 0 });
  #earlier;
  #unlisted = 0;

  /** @param {() => unknown} listAll */
  constructor(listAll) {
    this.#earlier = button('', listAll, { class: 'link', hidden: true });
    this.parts = [this.#earlier, this.#list];
  }

  /** @param {Position} position */
  show({ played, unlisted, unlisted_rounds: rounds, sides }) {
    const items = this.#list.children;
    if (unlisted !== this.#unlisted) this.#list.replaceChildren();
    const isUnfolded = unlisted < this.#unlisted;
    this.#unlisted = unlisted;
    while (items.length > played.length) items[items.length - 1].remove();
    played.forEach(({ side, text }, index) => {
      const old = items[index];
      if (old?.textContent === text && old.getAttribute('title') === side) return;
      // A number is that of a whole round, as chess counts its moves.
      const item = element('li', { title: side, class: side !== sides[0] && 'reply' }, text);
      if (old) old.replaceWith(item);
      else this.#list.append(item);
    });
    this.#list.start = rounds + 1;
    this.#earlier.hidden = unlisted === 0;
    this.#earlier.textContent = `Show ${counted(unlisted, 'earlier move')}`;
    this.#list.scrollTop = isUnfolded ? 0 : this.#list.scrollHeight;
  }
}
