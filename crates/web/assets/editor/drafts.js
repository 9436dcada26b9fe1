// Making, renaming and deleting drafts, and the list of those that were put aside.
/** @import { Source } from '../sources.js' */

import { downloadAll } from '../bundle.js';
import { VERBATIM, button, counted, element, fill } from '../dom.js';
import { messageOf } from '../frame.js';
import { addDraft, sources } from '../sources.js';
import { go } from './address.js';

const LONGEST_NAME = 100;

/**
 * A draft's name as it was typed, with `.pl` if it names no language. It throws if it cannot be one.
 * @param {string} typed
 */
export function draftName(typed) {
  const [, stem, ending = '.pl'] = /^(.*?)(\.(?:pl|pro|prolog|co|txt))?$/is.exec(typed.trim()) ?? [];
  if (!stem) throw new Error('A draft needs a name.');
  if (stem.length > LONGEST_NAME) throw new Error(`A name has at most ${LONGEST_NAME} characters.`);
  if (/[/\\\p{Cc}\p{Cs}]/u.test(stem)) throw new Error('A name cannot have a slash or a control character.');
  return stem + ending.toLowerCase();
}

/**
 * The buttons New, Rename and Delete.
 * @param {Source} source
 * @param {HTMLElement} panel Where a name is asked for.
 */
export function draftButtons(source, panel) {
  /** @type {(verb: string, first: string, make: (name: string) => Source) => void} */
  const askName = (verb, first, make) => {
    const [opener, complaint] = [document.activeElement, element('span', { class: 'complaint', role: 'alert' })];
    const box = element('input', { 'aria-label': 'Name', value: first, placeholder: 'name.pl, or name.co for Cosmos', ...VERBATIM });
    const cancel = () => {
      panel.replaceChildren();
      if (opener instanceof HTMLElement) opener.focus();
    };
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      try {
        const name = draftName(box.value);
        if (name === first && source.shelf === 'own') return cancel();
        if (sources.get(`own/${name}`)?.exists) throw new Error(`There is already a draft called ${name}.`);
        go(make(name).id);
      } catch (error) {
        complaint.textContent = messageOf(error);
      }
    };
    box.addEventListener('keydown', ({ key }) => key === 'Escape' && cancel());
    box.addEventListener('input', () => complaint.replaceChildren());
    fill(panel, element('form', { class: 'tools', submit }, box, element('button', { class: 'primary' }, verb), button('Cancel', cancel), complaint));
    box.focus();
    box.setSelectionRange(0, first.lastIndexOf('.'));
  };
  const remove = () => {
    const { text, name, id } = source;
    source.delete();
    go('own/draft.pl', `${name} is deleted. `, button('Undo', () => {
      source.bringBack(text);
      go(id);
    }, { class: 'link' }));
  };
  return [
    button('New', () => askName('Create', '', (name) => addDraft(name, ''))),
    source.isOwn && button('Rename', () => askName('Save name', source.name, (name) => source.rename(name))),
    source.canBeDeleted && button('Delete', remove),
  ];
}

/**
 * What Clear, Revert and Delete have taken, and the way to another address.
 * @param {AbortSignal} lifetime
 */
export function draftsShelf(lifetime) {
  const list = element('ul', { 'aria-label': 'Put aside' });
  const root = element('details', { class: 'shelf' },
    element('summary', {}, 'Earlier drafts and backup'),
    list,
    element('p', {}, `This browser keeps drafts, puzzles and games for the address ${location.host} alone. To take them to another, `,
      button('Download all', downloadAll, { class: 'link' }), ' and open that file there.'));
  const draw = () => root.open && fill(list, [...sources.values()].flatMap((source) => source.asides.toReversed().map((text) => entry(source, text))));
  root.addEventListener('toggle', draw);
  for (const occasion of ['kept', 'storage']) addEventListener(occasion, draw, { signal: lifetime });
  return root;
}

/**
 * @param {Source} source
 * @param {string} text
 */
function entry(source, text) {
  const discard = button('Discard', () => {
    if (confirm(`Discard this earlier draft of ${source.name}? It cannot be brought back.`)) source.discard(text);
  }, { class: 'link' });
  return element('li', {},
    element('strong', {}, source.name),
    element('code', { title: text.slice(0, 600) }, text.trimStart().slice(0, 100)),
    element('small', {}, counted(text.trimEnd().split('\n').length, 'line')),
    button('Bring back', () => {
      source.bringBack(text);
      go(source.id);
    }, { class: 'link' }),
    discard);
}
