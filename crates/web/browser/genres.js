// Grid puzzles of every genre: playing, setting, links, and a genre of one's own.

import assert from 'node:assert/strict';
import { drag, exported, keys, linkTo, paper, paste, play, projection, reads, ready, retype, titled } from './genres-board.js';
import { anotherTab, counts, edit, eventually, press, says, visit, visitInChromium } from './visit.js';

const at = (data) => `https://puzz.link/p?${data}`;
const AKARI = at('akari/4/4/hbj.h6d');
const NURIKABE = at('nurikabe/4/4/h3g1m1i');

/** Each genre's title, a puzzle, and the moves that solve it. */
const PUZZLES = [
  ['Masyu', 'mashu/4/4/230900', '11-13-33-31-11'],
  ['Slitherlink', 'slither/4/4/gdlb5d', '+12-15-55-54-24-22-12'],
  ['Yajilin', 'yajilin/5/5/20b41h30e40f', '12-13-23-25-55-51-41-42-32-31-21-22-12 15 34 43'],
  ['Hashi', 'hashi/5/5/h3g1m4g3m3g4', '15-13-53-55-35-33 23 54 45'],
  ['Nurikabe', 'nurikabe/4/4/h3g1m1i', '11-12-42-44-14 31'],
  ['Hitori', 'hitori/4/4/4313311243412433', '12 23 31 44'],
  ['Heyawake', 'heyawake/4/4/ru86jok11g', '11 23 32 41 44'],
  ['Akari', 'akari/4/4/hbj.h6d', '12 21 33 42 44'],
  ['Nonogram', 'nonogram/4/4/2g2g3g2i2g4g21', '41-31-34-44-43 22-23'],
  ['Star Battle', 'starbattle/5/5/1/7694cfi4', '15 23 31 44 52'],
  ['Tents', 'tents/5/5/1110101111n7107', '21 33 45 52'],
  ['Kakuro', 'kakuro/3/3/p-dlfDceD', '22=7 23=6 24=1 32=8 33=9 34=6 43=8 44=5'],
  ['Fillomino', 'fillomino/4/4/j67l37h', '21-11-14-24 22-23-33-34-44-43 31=3 31-32'],
  ['Shikaku', 'shikaku/4/4/h6l2h4g4g', '11-41 24-12 32-42 43-34'],
];

visit('each genre is pasted, which switches to it, and is played to its end with the mouse', linkTo('akari', AKARI), async (page) => {
  await ready(page);
  assert.equal(await page.getByRole('navigation', { name: 'Genres' }).getByRole('link').count(), PUZZLES.length + 1);
  for (const [title, data, moves] of PUZZLES) {
    await paper(page).evaluate((paper, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text', text);
      paper.focus();
      // Firefox gives a ClipboardEvent that a script makes no data.
      paper.dispatchEvent(Object.assign(new Event('paste', { bubbles: true }), { clipboardData }));
    }, at(data));
    await titled(page, new RegExp(`^${title} \\d`));
    await play(page, moves);
    await says(page, /Solved!/);
  }
});

visit('a first visit makes a puzzle, and Generate takes a size and a level and can be stopped', '#puzzles/akari', async (page) => {
  await titled(page, /6×6 · \w+/);
  await retype(page, 'Columns', '5');
  await retype(page, 'Rows', '4');
  await page.getByLabel('Level').selectOption('easy');
  await press(page, 'Generate');
  await titled(page, /5×4 · easy/);
  await retype(page, 'Columns', '200');
  await page.getByLabel('Level').selectOption('expert');
  await press(page, 'Generate');
  await press(page, 'Stop');
  await says(page, /Your move/);
  await press(page, 'Reveal');
  await says(page, /Solved!/);
  await titled(page, /5×4/);
});

visit('keys draw lines, fill in numbers and pencil marks, and make rectangles', linkTo('slitherlink', '1 2\n3 3'), async (page) => {
  await ready(page);
  await paper(page).focus();
  await reads(page, 'Top left corner of r1c1: clue 3');
  await keys(page, 'Shift+Right n Shift+Down n Up Shift+Right Shift+Down Shift+Left Shift+Left');
  await reads(page, 'Bottom left corner of r1c1: clue 3, line east');
  await keys(page, 'Shift+Up');
  await says(page, /Solved!/);
  assert.ok(await page.locator('.cursor').isVisible());
  await keys(page, 'Control+z');
  await says(page, /Your move/);
  await keys(page, 'Control+y');
  await says(page, /Solved!/);

  await page.evaluate((hash) => (location.hash = hash), linkTo('kakuro', '2 3\n- 1, 2,\n,3 0 0'));
  await titled(page, /Kakuro 3×2/);
  await ready(page);
  await paper(page).focus();
  await keys(page, 'Down Right n 1 2 n');
  await reads(page, 'r2c2: perhaps 1, 2');
  await keys(page, '1 Right 0');
  await reads(page, 'The numbers are from 1 to 9.');
  await keys(page, '2');
  await says(page, /Solved!/);

  await page.evaluate((hash) => (location.hash = hash), linkTo('shikaku', '2 3\n4 . .\n. . 2'));
  await titled(page, /Shikaku 3×2/);
  await ready(page);
  await paper(page).focus();
  await keys(page, 'Space Right Space');
  await press(page, 'Check');
  await says(page, /do not allow the mark at r1c1 to r1c2/);
  await paper(page).focus();
  await keys(page, 'Left Shift+Right Shift+Down Enter Right Space Up Space');
  await says(page, /Solved!/);
});

visitInChromium('a finger draws and types on a phone', linkTo('masyu', at('mashu/4/4/230900')), async (page, context) => {
  const size = page.viewportSize();
  context.after(() => page.setViewportSize(size));
  await page.setViewportSize({ width: 390, height: 800 });
  const screen = await page.context().newCDPSession(page);
  const touch = async (...points) => {
    for (const [index, [x, y]] of points.entries()) await screen.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints: [{ x, y }] });
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  await touch(...[[3, 1], [1, 1], [1, 3], [3, 3], [3, 1]].map(await projection(page)));
  await says(page, /Solved!/);
  await paste(page, new URL(linkTo('akari', at('kakuro/3/3/p-dlfDceD')), page.url()).href);
  await titled(page, /Kakuro 4×4/);
  await touch((await projection(page))([2, 3]));
  await press(page, '6');
  await reads(page, 'r2c3: digit 6');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

visit('Check tells a broken rule from a slip, and a hint builds on neither', linkTo('akari', AKARI), async (page) => {
  await play(page, '21 24');
  await press(page, 'Check');
  await says(page, /A rule is broken.*shine on each other along r2c1 to r2c4.*Look at r2c1, r2c4/s);
  await counts(page.locator('.ink .wrong'), 2);
  await play(page, '21');
  await says(page, /Your move/);
  await counts(page.locator('.ink .wrong'), 0);
  await press(page, 'Hint');
  await says(page, /No rule is broken yet, but 2 marks disagree with the solution: r2c1, r2c4/);
  await press(page, 'Restart');
  await play(page, '33 42');
  await press(page, 'Check');
  await says(page, /No mistakes so far/);
  await press(page, 'Hint');
  await says(page, /r\dc\d.* ha(s|ve) (a|no) lamp/);
  await counts(page.locator('.ink .added.mark'), 4);
  await press(page, 'Mark it');
  await eventually(async () => assert.ok((await page.locator('.ink .added.mark').count()) > 4));
  await press(page, 'Check');
  await says(page, /No mistakes so far/);
});

visit('a setter sees several solutions with what is forced, one, and none, and gets the puzzle out', linkTo('slitherlink', '1 1\n4'), async (page) => {
  await ready(page);
  await retype(page, 'Columns', '2');
  await retype(page, 'Rows', '1');
  await press(page, 'Blank grid');
  await says(page, /Several solutions. Nothing is forced yet/);
  await play(page, '11=1');
  await says(page, /One solution/);
  await counts(page.locator('.ink .forced'), 4);
  await play(page, '12=2');
  await says(page, /No solution.*The 2 at r1c2/s);
  await counts(page.locator('.ink .blamed'), 1);
  await keys(page, '7');
  await reads(page, 'A clue here is 0–4.');
  await keys(page, 'Delete');
  await says(page, /One solution/);
  await page.getByText('Share this puzzle').click();
  await exported(page, 'As text', '1 2\n1 -');
  await exported(page, 'Address at puzz.link', at('slither/2/1/b'));
  await exported(page, 'Link to this page', new URL(linkTo('slitherlink', at('slither/2/1/b')), page.url()).href);

  await paste(page, '3 3\n3 3 .\n. . .\n. . .');
  await says(page, /Several solutions. \d+ answers are forced/);
  assert.ok((await page.locator('.ink .forced').count()) >= 3);
});

visit('a setter draws regions, and puts clues outside the grid', linkTo('heyawake', '2 2\n- -\n- -\n1 1\n1 1'), async (page) => {
  await ready(page);
  await press(page, 'Setter');
  await says(page, /Several solutions/);
  await drag(page, await projection(page), [0.5, 1.5], [2.5, 1.5]);
  await press(page, 'Clue');
  await play(page, '12=1');
  await page.getByText('Share this puzzle').click();
  await exported(page, 'As text', '2 2\n- 1\n- -\n1 2\n1 2');

  await page.evaluate((hash) => (location.hash = hash), linkTo('nonogram', '1 3\n-\n-\n-\n2'));
  await titled(page, /Nonogram 3×1/);
  await ready(page);
  await press(page, 'Setter');
  await says(page, /Several solutions. 1 answer is forced/);
  await play(page, '10=1_1');
  await says(page, /One solution/);
  await reads(page, 'Left of row 1: clue 1 1');
});

visit('a link or a paste loses no work, and all tabs show the same', linkTo('nurikabe', NURIKABE), async (page, context) => {
  await play(page, '11-12');
  assert.match(page.url(), /#puzzles\/nurikabe$/);
  await paste(page, '2 2\n1 q\n. .');
  await says(page, /`?q/);
  await page.getByLabel('A puzz.link address').fill('');
  await says(page, /Your move/);
  const other = await anotherTab(page, context, new URL(linkTo('nurikabe', '1 3\n2 . .'), page.url()).href);
  await titled(other, /3×1/);
  await titled(page, /3×1/);
  await press(page, 'Undo');
  await counts(other.locator('.ink .mark'), 2);
  await press(page, 'Redo');
  await titled(page, /3×1/);
  await play(page, '13');
  await page.reload();
  await says(page, /Solved!/);
  await page.getByText('Earlier puzzles', { exact: true }).click();
  await press(page, '4×4, 3 clues, 2 marks');
  await titled(page, /4×4/);
  await counts(page.locator('.ink .mark'), 2);
});

visitInChromium('print has the rules and the clues, and no marks or controls', linkTo('akari', AKARI), async (page, context) => {
  await play(page, '12');
  context.after(() => page.emulateMedia({ media: null }));
  await page.emulateMedia({ media: 'print' });
  assert.match(await page.locator('body').innerText(), /^Akari 4×4\s+Place lamps[^]*beside it\.\s+1\s+1\s+3\s*$/);
  assert.ok(await paper(page).isVisible());
  assert.equal(await page.locator('.ink .mark').first().isVisible(), false);
});

const STONES = `% Stones: each row has as many black stones as its number says, and no two neighbours are alike.
:- use_module(library(puzzle)).
clue_kind(right, 0..sup).
answer(stone(Cell), circle) :- cell(Cell).
"{Line} has {N} black stones" means count(stone(Cell), within(Line, Cell)) #= N :- clue(Line, N).
"{Cell} and {Next} differ" means stone(Cell) #\\= stone(Next) :- adjacent(Cell, Next).
valid_size(1, 3).
valid_size(5, 5).
trial_sizes(50, 60).
`;

visit('a genre that is typed in the editor plays at once, and its puzzle follows its rules', '#editor/own/draft.pl', async (page) => {
  await page.getByLabel('Program').fill(STONES);
  await press(page, 'Play');
  await titled(page, /Stones 5×5 · \w+/);
  await paste(page, '1 3\n2');
  await titled(page, /3×1/);
  await play(page, '11-13 12');
  await says(page, /Solved!/);
  await reads(page, 'r1c2: white, right clue 2');
  await edit(page, '#= N', '#= N + 1');
  await page.getByText('This puzzle has no solution.').waitFor();
  await says(page, /Your move/);
  await edit(page, 'N + 1', 'N - 1');
  await press(page, 'Setter');
  await says(page, /One solution/);
});

visit('the page follows an edited genre', linkTo('akari', AKARI), async (page) => {
  await ready(page);
  await page.getByRole('link', { name: 'Edit the rules' }).click();
  await edit(page, 'symbol(lamp)', "symbol('L')");
  await edit(page, 'Akari:', 'Letters:');
  await titled(page, /Letters 4×4/);
  await page.getByRole('link', { name: 'Puzzles', exact: true }).click();
  await page.getByText('This follows your changes to akari.pl').waitFor();
  await play(page, '12');
  await eventually(async () => assert.deepEqual(await page.locator('.ink .mark').allTextContents(), ['L']));
});

visit('a request that fails leaves the marks, and can be tried again', linkTo('akari', AKARI), async (page) => {
  await play(page, '12');
  await page.evaluate(async () => {
    const { Lane } = await import(new URL('api.js', location.href));
    const { run } = Lane.prototype;
    Lane.prototype.run = function (job, fields, listener) {
      if (fields.question !== 'check') return run.call(this, job, fields, listener);
      Lane.prototype.run = run;
      return Promise.reject(new Error('the engine is away'));
    };
  });
  await press(page, 'Check');
  await says(page, /The engine is away/);
  await press(page, 'Try again');
  await says(page, /No mistakes so far/);
  await reads(page, 'r1c2: lamp');
});
