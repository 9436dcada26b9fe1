// Starts the page, and shows whatever the address names: `#page` or `#page/source`.
/** @import { Catalog, Decoded } from './protocol.js' */

import { request } from './transport.js';
import { fill } from './dom.js';
import { checked } from './editor/files.js';
import { editorPage } from './editor/page.js';
import { Status, messageOf } from './frame.js';
import { gamesPage } from './games/page.js';
import { genresPage } from './genres/page.js';
import { watchKeeping } from './keeping.js';
import { knightsPage } from './puzzles/knights.js';
import { twentyFourPage } from './puzzles/twenty-four.js';
import { Source, catchUp, shelve, sourceAt } from './sources.js';
import { giveWay, keep, recall } from './storage.js';
import { sudokuPage } from './sudoku/page.js';
import { undoEachBoxAlone } from './undo.js';

/** Milliseconds between looks at the file that is followed. */
const POLLING = 500;

/** @type {Map<string, (lifetime: AbortSignal, argument: string) => HTMLElement>} */
const PAGES = new Map([
  ['sudoku', sudokuPage],
  ['puzzles', genresPage],
  ['knights', knightsPage],
  ['24', twentyFourPage],
  ['games', gamesPage],
  ['editor', editorPage],
]);

const main = /** @type {HTMLElement} */ (document.querySelector('main'));
let visit = new AbortController();

/** @param {string} text A part of the address, in which a person may have typed a stray `%`. */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function route() {
  visit.abort();
  visit = new AbortController();
  const [wanted, ...rest] = location.hash.slice(1).split('/');
  const name = PAGES.has(wanted) ? wanted : 'sudoku';
  for (const link of document.querySelectorAll('.masthead a')) {
    link.ariaCurrent = link.getAttribute('href') === `#${name}` ? 'page' : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · knave`;
  }
  const hadFocus = main.contains(document.activeElement);
  fill(main, PAGES.get(name)?.(visit.signal, decoded(rest.join('/'))));
  // The control that led here has just been replaced, and a keyboard must not lose its place.
  const landing = main.querySelector('[data-landing]');
  if (hadFocus && landing instanceof HTMLElement) landing.focus();
}

function guardDrafts() {
  addEventListener('storage', (event) => {
    const place = giveWay(event, 'draft:');
    if (place) sourceAt(place).putAside();
  });
  // A tab that was put to sleep hears of nothing until it is shown again.
  for (const occasion of ['storage', 'pageshow', 'focus']) {
    addEventListener(occasion, () => {
      const areRulesNew = catchUp().some(({ shelf }) => shelf === 'rules' || shelf === 'games');
      if (areRulesNew && !location.hash.startsWith('#editor')) route();
    });
  }
  watchKeeping(main);
  undoEachBoxAlone();
}

function offerThemes() {
  const { dataset } = document.documentElement;
  dataset.theme = recall('theme', '');
  document.querySelector('#theme')?.addEventListener('click', () => {
    const [usual, other] = matchMedia('(prefers-color-scheme: dark)').matches ? ['dark', 'light'] : ['light', 'dark'];
    dataset.theme = (dataset.theme || usual) === usual ? other : '';
    keep('theme', dataset.theme);
  });
}

async function followFile() {
  /** @returns {Promise<{name: string, path: string, content: Decoded}>} */
  const read = async () => (await request('file')).json();
  const { name, path, content } = await read();
  const source = new Source('file', name, content.text, path);
  const look = async () => {
    try {
      source.follow(checked(name, (await read()).content), '');
    } catch (error) {
      source.follow(source.original, messageOf(error));
    }
    setTimeout(look, POLLING);
  };
  await look();
  if (!location.hash) history.replaceState(null, '', `#editor/${encodeURI(source.id)}`);
}

offerThemes();
try {
  /** @type {Catalog} */
  const catalog = await (await request('catalog')).json();
  if (catalog.follows) await followFile();
  shelve(catalog);
  guardDrafts();
  addEventListener('hashchange', route);
  route();
} catch (error) {
  const status = new Status();
  status.fail(error);
  fill(main, status.root);
}
