// What can go wrong only in the static site.

import assert from 'node:assert/strict';
import { ask, counts, eventually, press, says, server, shows, visitSite } from './visit.js';

const EDITOR = '#editor/own/draft.pl';

visitSite('the site asks only its own folder, and for the engine once', EDITOR, async (page) => {
  await ask(page, 'X is 2 ** 70');
  await says(page, /1 answer/);
  const asked = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  assert.deepEqual(asked.filter((name) => !name.startsWith(server.address) || name.includes('/api/')), []);
  assert.equal(asked.filter((name) => name.endsWith('knave.bin')).length, 1);
});

visitSite('the page says that it is loading until the engine has come', EDITOR, async (page, context) => {
  await says(page, /Run a query/);
  context.after(() => page.unroute('**/knave.bin'));
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await page.route('**/knave.bin', (route) => hold(route));
  await page.reload();
  const route = await held;
  await says(page, /Loading knave/);
  await route.continue();
  await says(page, /Run a query/);
});

visitSite('output and memory have the limits of the server', EDITOR, async (page) => {
  await page.getByLabel('Program').fill('grow(L) :- grow([x|L]), L = [].');
  await ask(page, 'repeat, format("~*c", [999, 0\'x]), fail');
  await says(page, /output limit of 256 KiB/);
  await ask(page, 'format(atom(_Text), "~*c", [5000000, 0\'x]), X = _Text');
  await says(page, /limit of 4 MiB of answers/);
  await counts(page.locator('.answers li'), 0);
  await ask(page, 'format(atom(_Text), "~*c", [1000000, 0\'x]), write(_Text)');
  await says(page, /output limit of 256 KiB/);
  assert.equal((await page.getByLabel('Output').textContent()).length, 256 << 10);
  await ask(page, 'grow([])');
  await says(page, /stack limit/i);
});

visitSite('numbers past 32 bits keep their meaning', EDITOR, async (page) => {
  await ask(page, '_N is 2 ** 32 + 1, findall(G, ( member(G, [arg(_N, f(a), _), sub_atom(abc, _N, _, _, _), length([a], _N)]), G ), Held)');
  await says(page, /1 answer/);
  assert.match(await page.getByLabel('Results').innerText(), /Held\s*=\s*\[\]/);
  await ask(page, '_N is 2 ** 32 + 1, length(_, _N)');
  await says(page, /limit|memory/);
});

visitSite('Stop ends the worker of a sleeping program', EDITOR, async (page) => {
  await ask(page, 'sleep(0.01), write(awake), sleep(100)');
  await shows(page.getByLabel('Output'), ['awake']);
  await press(page, 'Stop');
  await eventually(() => assert.deepEqual(server.workers(), []));
});
