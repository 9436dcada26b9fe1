import assert from 'node:assert/strict';
import { anotherTab, counts, edit, eventually, press, says, shows, visit } from './visit.js';

const PUZZLE = '53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79';
const SOLUTION = '534678912672195348198342567859761423426853791713924856961537284287419635345286179';

const cell = (page, row, column) => page.getByLabel(new RegExp(`^Row ${row}, column ${column}\\b`));
const grid = (page) => page.locator('.sudoku input').evaluateAll((cells) => cells.map(({ value }) => value || '.').join(''));

/** Which of red, green and blue is strongest in a cell's text. */
async function hue(locator) {
  const levels = (await locator.evaluate((input) => getComputedStyle(input).color)).match(/\d+/g).map(Number);
  return ['red', 'green', 'blue'][levels.indexOf(Math.max(...levels))];
}

async function read(page, text) {
  await says(page, /puzzle with|to fill|solution/);
  await page.getByLabel('Or paste one').fill(text);
  await press(page, 'Read');
}

visit('a Sudoku is typed in red, solved in green, and hinted at', '', async (page) => {
  await says(page, /9 × 9 puzzle with \d+ givens. It has one solution/);
  await read(page, PUZZLE);
  await says(page, /30 givens/);

  await cell(page, 1, 2).click();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.type('5');
  await says(page, /2 cells are in conflict/);
  assert.deepEqual(await Promise.all([1, 2, 3].map((column) => hue(cell(page, 1, column)))), ['red', 'blue', 'red']);
  await page.keyboard.press('Backspace');
  await page.keyboard.type('10');
  await says(page, /Values run from 1 to 9/);
  assert.equal(await hue(page.getByLabel('Row 1, column 3, out of range')), 'red');
  await page.keyboard.press('Delete');
  await page.keyboard.type('12');
  await cell(page, 1, 1).click();
  await page.keyboard.type('7');
  await says(page, /That is a given/);
  assert.equal(await grid(page), `532${PUZZLE.slice(3)}`);
  await page.keyboard.press('ControlOrMeta+z');
  assert.equal(await grid(page), `531${PUZZLE.slice(3)}`);
  await press(page, 'Hint');
  await says(page, /not with the 1 marked value that you typed/);
  await counts(page.getByLabel('Row 1, column 3, part of the clash'), 1);
  await press(page, 'Redo');
  assert.equal(await grid(page), `532${PUZZLE.slice(3)}`);
  await page.getByLabel('Size').selectOption('4');
  await page.reload();
  await press(page, 'Undo');
  await press(page, 'Restart');
  assert.equal(await grid(page), PUZZLE);

  await press(page, 'Solve');
  await says(page, /The solution is unique/);
  assert.equal(await grid(page), SOLUTION);
  assert.equal(await hue(cell(page, 1, 3)), 'green');
  await counts(page.getByLabel('filled in by the solver'), 51);

  await press(page, 'Undo');
  await press(page, 'Hint');
  await says(page, /single: r\dc\d = \d/);
  assert.ok(await page.getByLabel('a reason for the hint').count() > 0);
  await press(page, 'Fill it in');
  await page.reload();
  await says(page, /50 cells to fill/);
  assert.match(SOLUTION, new RegExp(await grid(page)));
});

visit('a first visit that ends early still gets a puzzle, and a cleared grid stays clear', '#24', async (page) => {
  await says(page, /Make 24/);
  // Both in one task of the page, so that no reply can come between them.
  await page.evaluate(() => {
    for (const hash of ['#sudoku', '#24']) {
      globalThis.history.replaceState(null, '', hash);
      globalThis.dispatchEvent(new Event('hashchange'));
    }
  });
  await page.getByRole('link', { name: 'Sudoku' }).click();
  await says(page, /It has one solution/);
  await press(page, 'Clear');
  await page.reload();
  await says(page, /81 cells to fill/);
});

visit('an impossible Sudoku is marked and not filled, and bad text is placed', '', async (page) => {
  await says(page, /one solution/);
  await page.getByLabel('Or paste one').fill('[[1,2,0,0],[0,0,3,0],[0,0,0,0],[0,0,0,0]]');
  for (const key of ['a', 'x']) await page.keyboard.press(`ControlOrMeta+${key}`);
  await page.getByRole('heading', { name: 'Sudoku' }).click();
  await page.keyboard.press('ControlOrMeta+v');
  await says(page, /4 × 4/);
  await press(page, 'Solve');
  await says(page, /no solution/);
  assert.equal(await grid(page), '12....3.........');
  await counts(page.getByLabel('part of the clash'), 3);
  await read(page, '12..\n..7.\n....\n....');
  await says(page, /Line 2: row 2, column 3/);
});

visit('a jigsaw with cages is drawn and checked by its own rules', '', async (page) => {
  await read(page, JSON.stringify({ puzzle: '..1.............', jigsaw: 'aaab cabb ccdb cddd', killer: '7 r4c1 r4c2' }));
  await shows(page.locator('.cages small'), ['7']);
  await counts(page.getByLabel('one of 2 that add up to 7'), 2);
  await page.getByLabel('Row 2, column 2, region 1').press('1');
  await says(page, /2 cells are in conflict/);
  await press(page, 'Generate');
  await says(page, /one solution/);
  await counts(page.locator('.cages small'), 0);
});

visit('the largest common Sudoku takes two digits, and is solved', '', async (page) => {
  await says(page, /one solution/);
  await page.getByLabel('Size').selectOption('25');
  await cell(page, 25, 25).click();
  await page.keyboard.type('25');
  await press(page, 'Solve');
  await says(page, /not uniquely/);
  assert.equal(await cell(page, 25, 25).inputValue(), '25');
  await counts(page.locator('.solved'), 624);
});

visit('an edited Sudoku rule changes what is in conflict', '', async (page) => {
  await read(page, '1...\n....\n....\n...1');
  await says(page, /2 givens/);
  await page.getByRole('link', { name: 'Edit the rules' }).click();
  await edit(page, 'always([rows, columns])', 'always([rows, columns, diagonals])');
  await page.getByRole('link', { name: 'Try it in Sudoku' }).click();
  await says(page, /2 cells are in conflict/);
  await shows(page.locator('.notice'), ['This follows your changes to sudoku.pl.']);

  await page.getByRole('link', { name: 'Edit the rules' }).click();
  await edit(page, 'sudoku_solution(Rules, Rows) :-\n    sudoku_c', 'sudoku_solution(Rules, Rows) :- fail,\n    sudoku_c');
  await edit(page, 'minimal_conflict(solvable(Rules, Empty), Suspects, Givens, Options)', 'Givens = Suspects, memberchk(minimal(false), Options)');
  await page.getByRole('link', { name: 'Try it in Sudoku' }).click();
  await press(page, 'Solve');
  await says(page, /no solution.*some of them may not be to blame/);
});

visit('knights and knaves are read, solved and explained', '#knights', async (page) => {
  await says(page, /solution/);
  await page.getByLabel('Puzzle').fill('Zoe says, "Mel and I are both knaves."');
  await counts(page.locator('th, td'), 0);
  await page.keyboard.press('ControlOrMeta+Enter');
  await shows(page.locator('th, td'), ['Zoe', 'Mel', 'knave', 'knight']);
  assert.match(await page.getByLabel('How it was read').innerText(), /Mel is a knave/);
  assert.match(await page.getByRole('region', { name: 'Why' }).innerText(), /Zoe could not say/);
  await press(page, 'A spy');
  await shows(page.locator('th, td'), ['Ann', 'Bob', 'Cy', 'knight', 'spy', 'knave']);
  await press(page, 'A paradox');
  await says(page, /paradox/);
  await press(page, 'Two people');
  await page.reload();
  await press(page, 'Back to your puzzle');
  assert.equal(await page.getByLabel('Puzzle').inputValue(), 'Zoe says, "Mel and I are both knaves."');
  await page.getByLabel('Puzzle').fill('Zoe says, "<script>alert(1)</script>"');
  await press(page, 'Solve');
  await says(page, /Line 1: .*<script>alert\(1\)<\/script>/);
});

visit('24 is tried, solved and dealt', '#24', async (page) => {
  for (const [index, rank] of ['3', '3', '8', '8'].entries()) await page.getByLabel(`Card ${index + 1}`).selectOption(rank);
  for (const [answer, verdict] of [['3*8', /each number once/], ['3+3+8+8', /makes 22/], ['8 ÷ (3 - 8/3) = 24', /right/]]) {
    await page.getByLabel('Your answer').fill(answer);
    await page.keyboard.press('Enter');
    await says(page, verdict);
  }
  await press(page, 'Show solutions');
  await shows(page.locator('.solutions li'), ['8/(3-8/3) = 24']);
  await press(page, 'Deal');
  await says(page, /Make 24 from/);
  await press(page, 'Show solutions');
  await eventually(async () => assert.match(await page.locator('.solutions').innerText(), /= 24/));
});

visit('a verdict on 24 goes when the answer changes, and what is typed is kept in every tab', '#24', async (page, context) => {
  await page.getByLabel('Your answer').fill('24 = 12[7-4]·2');
  await page.keyboard.press('Enter');
  await says(page, /makes 72/);
  const tab = await anotherTab(page, context, page.url());
  assert.equal(await tab.getByLabel('Your answer').inputValue(), '24 = 12[7-4]·2');
  await tab.getByLabel('Your answer').fill('12 ? 2');
  await says(page, /Make 24 from 2, 4, 7 and 12/);
  await press(page, 'Try it');
  await says(page, /^Cannot read \? 2 as arithmetic/);
  await page.getByLabel('Your answer').press('1');
  await says(page, /Make 24/);
  await tab.getByLabel('Card 1').selectOption('5');
  await says(page, /Make 24 from 5, /);

  for (const each of [page, tab]) await each.getByRole('link', { name: 'Knights' }).click();
  await tab.getByLabel('Puzzle', { exact: true }).fill('Zoe says');
  await eventually(async () => assert.equal(await page.getByLabel('Puzzle', { exact: true }).inputValue(), 'Zoe says'));
  await press(page, 'A spy');
  await press(tab, 'Back to your puzzle');
  await eventually(async () => assert.equal(await page.getByLabel('Puzzle', { exact: true }).inputValue(), 'Zoe says'));
});
