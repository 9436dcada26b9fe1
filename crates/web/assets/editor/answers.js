// The answers to one query, one under another or as a table.
/** @import { Answer, Binding } from '../protocol.js' */

import { element, fill } from '../dom.js';

export class Answers {
  root = element('div', { class: 'answers' });
  /** @type {Answer[]} */
  #all = [];
  /** A column that first comes in a later answer makes the table be drawn again. @type {string[]} */
  #names = [];
  #hasResiduals = false;
  /** @type {HTMLElement} */
  #body = element('ol');
  #isTable = false;

  get count() {
    return this.#all.length;
  }

  /** @param {number} index */
  entry(index) {
    return this.#body.children.item(index);
  }

  /** @param {boolean} isTable */
  layOut(isTable) {
    this.#isTable = isTable;
    this.#body = element(isTable ? 'tbody' : 'ol', {}, this.#all.map((answer, index) => this.#entry(answer, index)));
    const titles = ['#', ...(this.#names.length > 0 ? this.#names : ['answer']), ...(this.#hasResiduals ? ['provided that'] : [])];
    const head = element('thead', {}, element('tr', {}, titles.map((title) => element('th', { scope: 'col' }, title))));
    fill(this.root, this.count > 0 && (isTable ? element('table', {}, head, this.#body) : this.#body));
  }

  /** @param {Answer} answer */
  add(answer) {
    const names = answer.bindings.map(({ name }) => name).filter((name) => !this.#names.includes(name));
    const widens = names.length > 0 || (answer.residuals.length > 0 && !this.#hasResiduals);
    this.#all.push(answer);
    this.#names.push(...names);
    this.#hasResiduals ||= answer.residuals.length > 0;
    if (widens || this.count === 1) this.layOut(this.#isTable);
    else this.#body.append(this.#entry(answer, this.count - 1));
  }

  /**
   * @param {Answer} answer
   * @param {number} index
   */
  #entry({ bindings, residuals }, index) {
    const goals = residuals.map((goal) => element('div', {}, goal));
    if (this.#isTable) {
      const cells = this.#names.map((wanted) => element('td', {}, bindings.filter(({ name }) => name === wanted).map(value)));
      const number = element('th', { scope: 'row' }, String(index + 1));
      return element('tr', {}, number, cells.length > 0 ? cells : element('td', {}, 'true'), this.#hasResiduals && element('td', {}, goals));
    }
    const lines = bindings.map((binding) => element('div', {}, element('var', {}, binding.name), ' = ', value(binding)));
    return element('li', {}, lines, goals, lines.length + goals.length === 0 && 'true');
  }
}

/** @param {Binding} binding */
function value({ name, text, grid }) {
  if (!grid) return text;
  const rows = grid.map((cells) => element('tr', {}, cells.map((cell) => element('td', {}, cell))));
  return element('table', { class: 'grid', 'aria-label': `${name} as a grid` }, element('tbody', {}, rows));
}
