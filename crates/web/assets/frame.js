// What every page has: a heading with the way to its rules, and a line that says what happened.
/** @import { Child } from './dom.js' */

import { isStop } from './api.js';
import { element, fill, prose } from './dom.js';
import { editedRules } from './sources.js';

/**
 * @param {object} about
 * @param {string} about.title
 * @param {string} about.lead
 * @param {string} about.rules The editor's address for them.
 * @param {string[]} about.libraries How the names of the rule files that it uses begin.
 * @param {...Child} children
 */
export function frame({ title, lead, rules, libraries }, ...children) {
  const edited = editedRules().filter(({ name }) => libraries.some((start) => name.startsWith(start)));
  const links = edited.flatMap(({ id, name }, index) => [index > 0 && ', ', element('a', { href: `#editor/${id}` }, name)]);
  return element('div', { class: 'page' },
    element('header', { class: 'heading' },
      element('h1', {}, title),
      element('a', { class: 'button', href: `#editor/${rules}` }, 'Edit the rules'),
      element('p', {}, lead)),
    edited.length > 0 && element('p', { class: 'notice' }, 'This follows your changes to ', links, '.'),
    ...children);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** The first letter of a plain word, where `start/1` or `my_game.pl` is a name and keeps its case. */
const INITIAL = /^\p{Ll}(?=[\p{Ll}'-]*[,:;.!?]?(?: |$))/u;

/** @param {string} text */
export const capitalised = (text) => text.replace(INITIAL, (letter) => letter.toUpperCase());

/** @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.!?:]["”]?$/.test(text) ? '' : '.');

/** A line of the user's own text in a drawn error, after its number. A backtick there is theirs. */
const QUOTED_LINE = /^( *\d+ \|.*)$/m;

/**
 * Sets as code whatever the texts in an element have between backticks.
 * @param {Element} parent
 */
function setCode(parent) {
  for (const child of [...parent.childNodes]) {
    if (child instanceof Element && !child.matches('code')) setCode(child);
    if (!(child instanceof Text) || !child.data.includes('`')) continue;
    child.replaceWith(element('span', {}, child.data.split(QUOTED_LINE).flatMap((part, index) => (index % 2 === 1 ? [part] : prose(part)))));
  }
}

export class Status {
  root = element('div', { class: 'status', role: 'status' });

  /**
   * @param {'plain' | 'busy' | 'good' | 'bad'} tone Each has a sign as well as a colour.
   * @param {...(Child | Child[])} children
   */
  say(tone, ...children) {
    this.root.dataset.tone = tone;
    fill(this.root, element('div', {}, ...children));
    setCode(this.root);
  }

  /** @param {unknown} error */
  fail(error) {
    if (isStop(error)) return;
    const message = messageOf(error);
    // The first line is a sentence, which may wrap. The rest is drawn to line up.
    const [title, ...drawing] = message.split('\n');
    this.say('bad', element('p', {}, sentence(title)), drawing.length > 0 && element('pre', { tabindex: 0 }, drawing.join('\n')));
  }

  /**
   * Does some work, and shows whatever goes wrong.
   * @param {string} label
   * @param {() => Promise<unknown>} work
   */
  during(label, work) {
    this.say('busy', label);
    return work().catch((error) => this.fail(error));
  }
}
