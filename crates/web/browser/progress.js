// Puzzles and games in progress go with Download all, and with a draft that is renamed.

import assert from 'node:assert/strict';
import { store } from './stored.js';
import { counts, downloaded, eventually, holds, openFile, press, says, shows, visit } from './visit.js';

const COUNTING = `start(0). over(-1, [me-0]). turn(_, me). move(N, Step, M) :- between(1, 2, Step), M is N + Step.
  state_caption(N, Text) :- format(atom(Text), 'at ~d', [N]).`;

/** A stored game of 101 equal moves, of which a hundred are a page. */
const longGame = (move) => ({
  'draft:own/draft.pl': COUNTING,
  'game:own/draft.pl': { seed: 7, pages: 1, moves: [move] },
  'moves:own/draft.pl:7:0': Array(100).fill(move),
});

const akari = (...lamps) => {
  const marks = Object.fromEntries(lamps.map((column) => [`mark 1,${column},1,${column} lamp`, 1]));
  const sheet = { id: 9, size: { rows: 1, columns: 3, parameter: null }, regions: [], ...marks };
  return { 'puzzle:genres/akari.pl': { sheet, past: [], future: [], earlier: [], isSetting: false } };
};

const sudoku = (first) => {
  const state = { shape: { size: 4, boxes: [2, 2], diagonals: false }, cells: Array(16).fill('').with(0, first), givens: [], notes: {}, mode: 'answers' };
  return { 'sudoku': state, 'sudoku:past': [state, state] };
};

const show = (page, hash) => page.evaluate((hash) => (location.hash = hash), hash);

visit('Download all carries puzzles and games, and opening it loses none that is here', '#editor/own/draft.pl', async (page) => {
  await holds(page, '');
  await store(page, { ...longGame('1'), ...akari(1), ...sudoku('1'), knights: 'There says' });
  await page.getByText('Earlier drafts').click();
  const file = await downloaded(page, 'Download all');

  // The same game and puzzle have gone another way here.
  await store(page, { ...longGame('2'), ...akari(2, 3), ...sudoku('2'), knights: 'Here says' });
  await holds(page, COUNTING);
  for (const [content, notice] of [[file, /1 draft opened/], [file.replace('"size": 4', '"size": 9'), /damaged: sudoku.cells should be a list of 81/], [`\ufeff${file}`, /1 draft opened/]]) {
    await openFile(page, 'work.json', content);
    await eventually(async () => assert.match(await page.locator('.notice').innerText(), notice));
  }
  await press(page, 'Play');
  await says(page, /At 202/);
  await press(page, 'Previous game');
  await says(page, /At 101/);
  await press(page, '1');
  await says(page, /At 102/);
  await press(page, 'Previous game');
  await says(page, /At 202/);

  await show(page, 'puzzles/akari');
  await page.getByText('Earlier puzzles', { exact: true }).click();
  await press(page, '3×1, 0 clues, 1 mark');
  await shows(page.locator('.puzzle-shelf .link'), ['3×1, 0 clues, 2 marks']);

  await show(page, 'sudoku');
  const first = page.locator('.sudoku input').first();
  assert.equal(await first.inputValue(), '1');
  await press(page, 'Undo');
  assert.equal(await first.inputValue(), '2');

  await show(page, 'knights');
  await press(page, 'Back to your puzzle');
  assert.equal(await page.getByLabel('Puzzle', { exact: true }).inputValue(), 'There says');
});

visit('a renamed draft keeps its game', '#editor/own/draft.pl', async (page) => {
  await holds(page, '');
  await store(page, longGame('2'));
  await press(page, 'Rename');
  await page.getByLabel('Name', { exact: true }).fill('counting');
  await page.keyboard.press('Enter');
  await counts(page.locator('option:checked', { hasText: 'counting.pl' }), 1);
  await press(page, 'Play');
  await says(page, /At 202/);
});
