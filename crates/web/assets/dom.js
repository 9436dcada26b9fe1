// Making elements. A string is only ever a text node or an attribute's value, never markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * A function among the attributes listens for the event of that name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') made.addEventListener(name, value);
    else if (value === true) made.setAttribute(name, '');
    else if (typeof value === 'string' || typeof value === 'number') made.setAttribute(name, String(value));
  }
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat()) if (child) parent.append(child);
}

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {Attributes} [attributes]
 */
export function button(label, click, attributes) {
  return element('button', { type: 'button', click: () => click(), ...attributes }, label);
}

/**
 * @param {[string, string][]} options Each value and its label.
 * @param {string} chosen
 * @param {(value: string) => void} change
 */
export function select(options, chosen, change) {
  const items = options.map(([value, label]) => element('option', { value, selected: value === chosen }, label));
  const list = element('select', {}, items);
  list.addEventListener('change', () => change(list.value));
  return list;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.setAttribute('aria-label', label);
  return element('label', { class: 'field' }, element('span', {}, label), control);
}

/**
 * @param {() => unknown} submit
 * @param {...(Child | Child[])} children
 */
export function form(submit, ...children) {
  const made = element('form', { class: 'stack' }, ...children);
  made.addEventListener('submit', (event) => {
    event.preventDefault();
    submit();
  });
  return made;
}

/** @param {...(Child | Child[])} children */
export const row = (...children) => element('div', { class: 'row' }, ...children);

/** For a field that holds code, which a browser must not correct. */
export const VERBATIM = { autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false' };

/**
 * As in `1 answer` and `2 answers`.
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * A message, with what it has between backticks set as code.
 * @param {string} text
 */
export const prose = (text) => text.split(/`(.+?)`/).map((part, index) => (index % 2 === 1 ? element('code', {}, part) : part));

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
