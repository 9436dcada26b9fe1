import assert from 'node:assert/strict';
import { anotherTab, ask, counts, downloaded, edit, eventually, holds, press, says, server, shows, visit, visitServer } from './visit.js';

const answers = (page) => page.locator('.answers li');

visit('answers come one at a time, as a table, and as grids', '#editor', async (page) => {
  await ask(page, 'queens(4, Columns)');
  await says(page, /1 answer so far/);
  await press(page, 'Next');
  await shows(answers(page), ['Columns = [2, 4, 1, 3]', 'Columns = [3, 1, 4, 2]']);
  await ask(page, 'between(1, 5, N)');
  await shows(answers(page), ['N = 1']);
  await says(page, /1 answer so far/);
  await page.keyboard.press('Shift+Enter');
  await shows(answers(page), ['N = 1', 'N = 2']);
  await page.keyboard.press('ArrowUp');
  assert.equal(await page.getByLabel('Query').inputValue(), 'queens(4, Columns)');
  await ask(page, 'X #> 3, Y = f(X, _)');
  await shows(page.locator('.answers li div'), ['Y = f(X, _1)', 'X in 4..sup']);
  await page.getByLabel('Table').check();
  await ask(page, 'board(6, Board)');
  await says(page, /4 answers, and no more/);
  await counts(page.locator('.grid td'), 4 * 36);
});

visit('Stop ends an endless query and its process, and keeps its output', '#editor/own/draft.pl', async (page) => {
  await ask(page, 'write(spinning), repeat, fail');
  await shows(page.getByLabel('Output'), ['spinning']);
  assert.notDeepEqual(server.workers(), []);
  await press(page, 'Stop');
  await says(page, /Stopped/);
  await eventually(() => assert.deepEqual(server.workers(), []));
  await ask(page, '?- X is 6 * 7.');
  await shows(answers(page), ['X = 42']);
  await page.getByLabel('Program').fill(':- initialization(main, main).\nmain :- write(started).');
  await ask(page, '');
  await shows(page.getByLabel('Output'), ['started']);
  await ask(page, 'mian');
  await says(page, /^unknown procedure mian\/0(?![^]*library)/i);
});

visit('text is coloured, an error is marked in place, and the draft survives', '#editor/own/draft.pl', async (page) => {
  await page.getByLabel('Program').click();
  await page.keyboard.type("a(X) :-\nb('♞', X) oops. % why");
  await shows(page.locator('.copy mark'), ['oops']);
  await shows(page.locator('.copy .variable, .copy .comment'), ['X', 'X', '% why']);
  await press(page, 'line 2');
  await page.keyboard.press('Delete');
  await counts(page.locator('.copy mark'), 0);
  await page.reload();
  await holds(page, "a(X) :-\n    b('♞', X) . % why");
});

visit('Check finds a broken law, and Why the reason for an answer', '#editor/examples/king.pl', async (page) => {
  await press(page, 'Check');
  await says(page, /1 law tried, 1 broken/);
  await page.getByLabel('Query').fill('king_move(1-2, 1-1)');
  await press(page, 'Why');
  await eventually(async () => assert.match(await page.getByLabel('Results').innerText(), /1 ?> ?1/));
  await edit(page, 'Y > 1,', 'Y > 0,');
  await press(page, 'Check');
  await says(page, /1 law tried, none broken/);
});

visit('every example loads cleanly, and its first query has an answer', '#editor', async (page) => {
  for (const name of ['queens.pl', 'family.pl', 'money.pl', 'king.pl', 'routes.co']) {
    await page.getByLabel('File').selectOption(name);
    await says(page, /Run a query/);
    await press(page, 'Run');
    await counts(answers(page), 1);
    await counts(page.locator('.problems li'), 0);
  }
  await shows(answers(page), ["path = ['mill', 'bridge', 'tower']"]);
  await press(page, '20=side*4 and n>side');
  await shows(page.locator('.answers li div'), ['side = 5', 'n > 5']);
  await page.getByLabel('File').selectOption('frogs.pl');
  await press(page, 'Play');
  await counts(page.locator('.movable'), 3);
});

visit('markup in an atom, a name or an error stays text', '#editor/own/draft.pl', async (page) => {
  const markup = '<script>alert(1)</script><img src=x>';
  const name = '<img src=x>.pl';
  await page.locator('[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(`\ufeffp('${markup}').\r\n`) });
  await holds(page, `p('${markup}').\n`);
  await shows(page.locator('option:checked'), [name]);
  await ask(page, 'p(X), write(X), G = [[X,a],[b,c]]');
  await shows(page.locator('.output, .grid tr:first-child td:first-child'), [markup, markup]);
  assert.ok((await answers(page).innerText()).includes(`X = '${markup}'`));
  await counts(page.locator('main script, main img'), 0);
  await ask(page, 'p(X), call(X)');
  await says(page, /<script>alert\(1\)<\/script>/);
  await counts(page.locator('main script, main img'), 0);

  assert.equal(await downloaded(page, 'Download'), `p('${markup}').\n`);
});

visit('a fault that only the linter sees is marked, and stays through a run', '#editor/own/draft.pl', async (page) => {
  await page.getByLabel('Program').fill('main :- write(begun).\nother(X) :- mian.');
  await shows(page.locator('.copy .warning mark'), ['X', 'mian']);
  await ask(page, '');
  await says(page, /The program has run/);
  await shows(page.getByLabel('Output'), ['begun']);
  await shows(page.locator('.copy .warning mark'), ['X', 'mian']);
  await press(page, 'Check');
  await says(page, /The text has 2 warnings/);
  await page.getByLabel('Program').fill('a b.\n'.repeat(103));
  await shows(page.locator('.problems li').last(), ['And 3 more problems.']);
});

visit('Ctrl+Enter keeps the focus, Play stops a query, and a stray % is harmless', '#editor/%', async (page) => {
  await page.getByLabel('File').selectOption('frogs.pl');
  await page.getByRole('button', { name: 'Play' }).waitFor();
  await page.getByLabel('Query').fill('write(spinning), repeat, fail');
  await page.keyboard.press('ControlOrMeta+Enter');
  await shows(page.getByLabel('Output'), ['spinning']);
  assert.ok(await page.getByLabel('Query').evaluate((input) => input === document.activeElement));
  const spinning = server.workers();
  assert.notDeepEqual(spinning, []);
  await press(page, 'Play');
  await counts(page.locator('.movable'), 3);
  // The game has a worker of its own.
  await eventually(() => assert.deepEqual(server.workers().filter((worker) => spinning.includes(worker)), []));
});

visit('Why explains a goal in Cosmos', '#editor/examples/routes.co', async (page) => {
  await page.getByLabel('Query').fill("route('ford', 'tower', path)");
  await press(page, 'Why');
  await says(page, /written as in Prolog/);
  assert.match(await page.getByLabel('Results').innerText(), /proof:\s+route\(ford, tower, /);
  await press(page.locator('.report > div', { hasText: 'road(ford, bridge)' }), 'line 8');
  const selected = await page.getByLabel('Program').evaluate((input) => input.value.slice(input.selectionStart, input.selectionEnd));
  assert.equal(selected, "rel road('ford', 'bridge') true");
});

visitServer('with many queries waiting in other tabs, one more is refused in words', '#editor/own/draft.pl', async (page, context) => {
  const other = await anotherTab(page, context, server.address + '#editor/own/draft.pl');
  await says(other, /Run a query/);
  // As four tabs would, but without the time that it takes to open them.
  await other.evaluate(async () => {
    const { Lane } = await import('./api.js');
    const job = { program: { name: 'a.pl', text: '' }, goal: 'repeat', answers: 1 };
    const wait = () => new Promise((begun) => new Lane(new AbortController().signal).run('query', job, begun));
    await Promise.all([wait(), wait(), wait(), wait()]);
  });
  await ask(other, 'repeat');
  await says(other, /4 queries are running or waiting already/);
  await page.getByRole('link', { name: '24' }).click();
  await press(page, 'Show solutions');
  await says(page, /\d solutions/);
});
