// What the console says stays true, and a program can talk with its user.

import assert from 'node:assert/strict';
import { ask, counts, edit, eventually, holds, keys, press, says, shows, visit } from './visit.js';

const answers = (page) => page.locator('.answers li');
const prints = (page, pattern) => eventually(async () => assert.match(await page.getByLabel('Output').innerText(), pattern));

visit('an edit withdraws Next and an error that it may have mended', '#editor/own/draft.pl', async (page) => {
  await page.getByLabel('Program').fill('n(1). n(2).');
  await ask(page, 'n(N)');
  await says(page, /1 answer so far/);
  await edit(page, '2', '3');
  await counts(page.getByRole('button', { name: 'Next' }), 0);
  await page.getByText('The program has changed').waitFor();
  await ask(page, 'm(N)');
  await says(page, /unknown procedure m\/1/i);
  await edit(page, 'n(3)', 'm(3)');
  await says(page, /Run a query/);
  await ask(page, 'm(4)');
  await says(page, /No answer/);
  await keys(page, 'Backspace');
  await counts(page.locator('[data-tone=bad]'), 0);
});

visit('answers keep their spaces, say true in a table, and come into view on a phone', '#editor/own/draft.pl', async (page, context) => {
  const size = page.viewportSize();
  context.after(() => page.setViewportSize(size));
  await page.setViewportSize({ width: 390, height: 600 });
  await page.getByLabel('Query').fill("X = 'a   b'");
  await page.getByLabel('Program').click();
  await page.evaluate(() => scrollTo(0, 0));
  await keys(page, 'ControlOrMeta+Enter');
  await says(page, /1 answer/);
  assert.equal(await answers(page).innerText(), "X = 'a   b'");
  const { y, height } = await answers(page).boundingBox();
  assert.ok(y >= 0 && y + height <= 600, `the answer is at ${y}`);
  await page.getByLabel('Table').check();
  await ask(page, 'member(_, [a, b])');
  await shows(page.locator('.answers td'), ['true', 'true']);
});

visit('trace shows the steps of the program, and none of the page', '#editor/own/draft.pl', async (page) => {
  const steps = /^ +Call: \(1\) p\(1\)\n +Call: \(2\) q\(1\)\n +Exit: \(2\) q\(1\)\n +Exit: \(1\) p\(1\)\n$/;
  await page.getByLabel('Program').fill('p(X) :- q(X).\nq(1).');
  await ask(page, 'trace.');
  await says(page, /Trace is on/);
  await ask(page, 'p(1)');
  await prints(page, steps);
  await page.getByLabel('Trace').uncheck();
  await edit(page, 'q(1).', 'q(1).\n:- trace.');
  await ask(page, 'p(1)');
  await says(page, /1 answer/);
  await prints(page, steps);
});

visit('a mistyped library, game or module gets its line and a suggestion, with no backticks', '#editor/own/draft.pl', async (page) => {
  await page.getByLabel('Program').fill(':- use_module(library(lsits)).\n:- use_module(library(chses)).\na(`x` b).');
  await shows(page.locator('.problems li'), [
    'Errorline 1knave does not have library(lsits); did you mean library(lists)?',
    'Errorline 2knave does not have library(chses); did you mean library(chess)?',
    'Errorline 3syntax error: a comma or an operator is missing before b',
  ]);
  await ask(page, 'true');
  await says(page, /missing before b\n[^]*a\(`x` b\)/);
  await shows(page.locator('.status code'), ['b']);

  await page.getByLabel('File').selectOption('draft.co');
  await holds(page, '');
  await page.getByLabel('Program').fill("x=1\nrequire('lsit', l)");
  await shows(page.locator('.problems li'), ['Errorline 2there is no module lsit: did you mean list?']);
  await page.getByLabel('Program').fill('x in [1,2]\nx>1\nx=3\nprint(x)');
  await shows(page.locator('.copy mark'), ['x=3']);
});

visit('a program reads from a prompt, in Prolog and in Cosmos', '#editor/own/draft.pl', async (page) => {
  await page.getByLabel('Program').fill('sum(S) :- read(N), ( N == end_of_file -> S = 0 ; sum(R), S is N + R ).');
  await ask(page, 'sum(S)');
  await says(page, /waits for input/);
  await keys(page, '1', '.', 'Enter');
  await page.getByLabel('Input').fill('20.\n300.\n');
  await press(page, 'Send');
  await press(page, 'End of input');
  await shows(answers(page), ['S = 321']);
  await shows(page.locator('.output kbd'), ['1.\n', '20.\n', '300.\n']);

  await page.getByLabel('File').selectOption('draft.co');
  await holds(page, '');
  await page.getByLabel('Program').fill('a b');
  await counts(page.locator('.problems li'), 1);
  // With no input this fails, which is no fault to mark.
  await page.getByLabel('Program').fill("print('Who?')\nio.read(name)\nname='Zoë'\nprint('Hello, '+name)");
  await counts(page.locator('.problems li'), 0);
  await ask(page, '');
  await page.getByLabel('Input').fill('Zoë');
  await keys(page, 'Enter');
  await says(page, /The program has run/);
  await shows(page.getByLabel('Output'), ['Who?\nZoë\nHello, Zoë\n']);
});

visit('a long optimisation shows its best value, which stays after Stop', '#editor/own/draft.pl', async (page) => {
  // A ruler with no distance twice: one is soon found, and the shortest takes hours to prove.
  await page.getByLabel('Program').fill(`:- use_module(library(clpfd)).
ruler(Marks) :-
    length(Marks, 16), Marks ins 0..400, chain(Marks, #<), last(Marks, Length),
    gaps(Marks, Gaps), all_different(Gaps), labeling([min(Length)], Marks).
gaps([], []).
gaps([M|Ms], Gaps) :- maplist(gap(M), Ms, Near), gaps(Ms, Far), append(Near, Far, Gaps).
gap(A, B, Gap) :- Gap #= B - A.`);
  await ask(page, 'ruler(Marks)');
  await page.getByText(/^Searching for \d+ s: best \d+/).waitFor();
  await press(page, 'Stop');
  await says(page, /Stopped/);
  assert.match(await page.locator('.progress').innerText(), /best \d+/);
});
