// Working on a Sudoku: typing one in, pencil marks, boxes, links, and what is kept.

import assert from 'node:assert/strict';
import { shipped, store } from './stored.js';
import { anotherTab, counts, eventually, press, says, shows, visit, visitInChromium } from './visit.js';

const SMALL = '1.....12.4..2..3';
/** It has one solution with boxes three high, and a repeat in a box three wide. */
const TALL = '.63.....62..1.......1.4343..........';

const cell = (page, row, column) => page.getByLabel(new RegExp(`^Row ${row}, column ${column}\\b`));
const values = (page) => page.locator('.sudoku input').evaluateAll((cells) => cells.map(({ value }) => value || '.'));
const has = (page, text) => eventually(async () => assert.equal((await values(page)).join(''), text));
const key = (page, name) => page.getByRole('group', { name: 'Values' }).getByRole('button', { name, exact: true }).click();

async function read(page, text) {
  await page.getByLabel('Or paste one').fill(text);
  await press(page, 'Read');
  await says(page, /puzzle with/);
}

// Playwright types into a tab of Firefox without giving it the focus, so no cell becomes the current one.
visitInChromium('two tabs work on one Sudoku, and whatever replaces it can be undone', `#sudoku/${SMALL}`, async (page, context) => {
  await says(page, /4 × 4 puzzle with 6 givens/);
  await page.getByLabel('Level').selectOption('medium');
  const tab = await anotherTab(page, context, page.url());
  assert.equal(await tab.getByLabel('Level').inputValue(), 'medium');
  await cell(page, 1, 2).press('2');
  await has(tab, `12${SMALL.slice(2)}`);
  await cell(tab, 1, 3).press('3');
  const work = `123${SMALL.slice(3)}`;
  await has(page, work);

  await tab.getByLabel('Level').selectOption('easy');
  await press(tab, 'Generate');
  await says(tab, /one solution/);
  await read(tab, '4...............');
  await press(tab, 'Clear');
  await has(page, '.'.repeat(16));
  await page.reload();
  for (let times = 0; times < 3; times += 1) await press(page, 'Undo');
  await has(tab, work);
});

visit('a puzzle is typed in with a moving cursor, and Solve blames only a slip', `#sudoku/${SMALL}`, async (page) => {
  await says(page, /6 givens/);
  await press(page, 'Clear');
  await cell(page, 1, 1).click();
  await page.keyboard.type('1.0 ..14');
  await page.keyboard.press('Backspace');
  await page.keyboard.type(SMALL.slice(7));
  await has(page, SMALL);
  await press(page, 'Answers');
  await cell(page, 1, 2).press('3');
  await cell(page, 2, 1).press('4');
  await press(page, 'Solve');
  await says(page, /The puzzle has a solution, but not with/);
  await counts(page.locator('.given.clash'), 0);
  await counts(page.getByLabel('Row 1, column 2, part of the clash'), 1);
  await press(page, 'Restart');
  await has(page, SMALL);
  await counts(page.locator('.given'), 6);
});

visit('a puzzle that was stored with no givens keeps what was typed', `#sudoku/${SMALL}`, async (page) => {
  await says(page, /6 givens/);
  const state = { shape: { size: 4, boxes: [2, 2], diagonals: false }, cells: [...SMALL].map((text) => text.replace('.', '')), givens: [] };
  await store(page, { sudoku: state, 'sudoku:past': [{ ...state, cells: state.cells.with(0, '') }] });
  await press(page, 'Restart');
  await has(page, SMALL);
  await press(page, 'Undo');
  await press(page, 'Undo');
  await has(page, `.${SMALL.slice(1)}`);
});

visit('pencil marks are written, kept under a value, and undone', `#sudoku/${SMALL}`, async (page) => {
  await says(page, /6 givens/);
  await cell(page, 1, 2).click();
  await page.keyboard.type(' 2344');
  await counts(page.getByLabel('Row 1, column 2, pencilled 2 3'), 1);
  await page.keyboard.type(' 2');
  await counts(page.locator('.notes > div'), 0);
  await page.keyboard.press('Delete');
  await page.reload();
  await shows(page.locator('.notes > div'), ['23']);
  for (let times = 0; times < 3; times += 1) await press(page, 'Undo');
  await shows(page.locator('.notes > div'), ['234']);
});

visit('boxes follow the givens or the list, Diagonals outlast a paste, and cages go with Clear', `#sudoku/${TALL}`, async (page) => {
  await says(page, /boxes 3 high, 2 wide/);
  await page.getByLabel('Boxes').selectOption('2 high, 3 wide');
  await says(page, /in conflict/);
  await press(page, 'Solve');
  await press(page, '3 high, 2 wide');
  await press(page, 'Solve');
  await says(page, /^Solved/);

  await page.getByLabel('Diagonals').check();
  await read(page, JSON.stringify({ puzzle: '..1.............', killer: '7 r4c1 r4c2' }));
  assert.ok(await page.getByLabel('Diagonals').isChecked());
  await shows(page.locator('.cages small'), ['7']);
  await press(page, 'Clear');
  await counts(page.locator('.cages small'), 0);
});

visit('a link carries a puzzle and its rules, and costs no work', `#sudoku/${SMALL}`, async (page) => {
  await says(page, /6 givens/);
  await read(page, JSON.stringify({ puzzle: '..1.............', jigsaw: 'aaab cabb ccdb cddd', killer: '7 r4c1 r4c2; 3 r1c1 r2c1', diagonal: true }));
  await cell(page, 1, 1).press('2');
  await press(page, 'Link');
  const link = await page.getByLabel('A link to this puzzle').inputValue();
  const follow = async (address) => {
    await page.evaluate((address) => (location.href = address), address);
    await eventually(() => assert.match(page.url(), /#sudoku$/));
  };
  await follow(link);
  await has(page, '2.1.............');
  await follow(`#sudoku/${SMALL}`);
  await says(page, /Undo brings back/);
  await press(page, 'Undo');
  await has(page, '2.1.............');
  await press(page, 'Redo');
  await follow(link);
  await has(page, '..1.............');
  await shows(page.locator('.cages small'), ['7', '3']);
  await counts(page.locator('.diagonal'), 8);
  await counts(page.getByLabel('Row 2, column 2, region 1'), 1);

  await page.evaluate(() => (location.hash = `#sudoku/{"puzzle":"${'.'.repeat(16)}","rule":"mine.pl"}`));
  await says(page, /the puzzle has the rule mine\.pl;/);
  await has(page, '..1.............');
  await page.getByLabel('Or paste one').fill('');
  await says(page, /15 cells to fill/);
});

visit('the live marks follow a constraint that is added to the rules, or dropped', '#sudoku/1...1..........2', async (page) => {
  await says(page, /3 givens/);
  await counts(page.locator('.repeated'), 2);
  const rules = shipped('puzzles/rules/sudoku.pl');
  await store(page, { 'draft:rules/sudoku.pl': rules.replace('maplist(obeyed(Rules, Rows), All).', 'Cells = [First|_], last(Cells, Last), First #> Last.') });
  await says(page, /One cell breaks a rule/);
  await counts(page.getByLabel('Row 1, column 1, given, in conflict'), 1);
});

visit('a full grid with a wrong sum is marked', `#sudoku/{"puzzle":"1234341221434321","killer":"4 r1c1 r1c2"}`, async (page) => {
  await says(page, /16 givens/);
  await counts(page.getByLabel(/add up to 4, given, in conflict/), 1);
});

visit('a 16x16 is made until Stop, and fits a phone with a keypad', `#sudoku/${SMALL}`, async (page, context) => {
  const size = page.viewportSize();
  context.after(() => page.setViewportSize(size));
  await says(page, /6 givens/);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.getByLabel('Size').selectOption('16');
  await page.getByLabel('Level').selectOption('expert');
  await press(page, 'Generate');
  await press(page, 'Stop');
  await says(page, /Stopped/);
  await cell(page, 1, 1).click();
  await page.keyboard.type('12 1 3.17');
  await key(page, '16');
  assert.deepEqual((await values(page)).slice(0, 8), ['12', '1', '3', '.', '1', '7', '16', '.']);
  await page.evaluate(() => scrollTo(0, 0));
  for (const part of ['.sudoku', '.keypad']) {
    const { x, y, width, height } = await page.locator(part).boundingBox();
    assert.ok(x + width <= 360 && y + height <= 740, `${part} ends at ${x + width}, ${y + height}`);
  }
});
