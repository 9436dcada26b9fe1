// What is typed is never lost: to a file, another tab, a full store or a bad link.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve } from './server.js';
import { anotherTab, ask, counts, downloaded, edit, eventually, holds, openFile, press, says, server, shows, visit, visitServer } from './visit.js';

const names = (page, shelf) => page.locator(`optgroup[label^="${shelf}"] option`);
const putAside = (page) => page.getByLabel('Put aside').locator('code');
const choose = (page, label) => page.getByLabel('File').selectOption({ label });
const warns = (page, pattern) => eventually(async () => assert.match(await page.locator('.notice').innerText(), pattern));

visitServer('a file is followed as it is saved, but never over a draft', '#24', async (page, context) => {
  const folder = mkdtempSync(join(tmpdir(), 'knave-'));
  const file = join(folder, 'my rules.pl');
  writeFileSync(file, 'n(1).\n');
  const follower = await serve([file]);
  context.after(() => (follower.stop(), rmSync(folder, { recursive: true })));
  await page.goto(follower.address);
  await holds(page, 'n(1).\n');
  writeFileSync(file, 'n(2).\n');
  await holds(page, 'n(2).\n');

  await edit(page, '2', '3');
  writeFileSync(file, 'n(4).\n');
  await page.waitForResponse(async (response) => response.url().endsWith('/file') && (await response.text()).includes('n(4)'));
  await ask(page, 'n(N)');
  await shows(page.locator('.answers li'), ['N = 3']);
  await press(page, 'Revert');
  await holds(page, 'n(4).\n');

  // The same name in another folder, at the same address, is another file.
  await edit(page, '4', '5');
  await page.goto('about:blank');
  await follower.stop();
  const namesake = join(mkdtempSync(join(folder, 'other-')), 'my rules.pl');
  writeFileSync(namesake, 'other.\n');
  const successor = await serve([namesake], new URL(follower.address).port);
  context.after(() => successor.stop());
  await page.goto(successor.address);
  await holds(page, 'other.\n');
  await page.goto('about:blank');
});

visit('Tab indents a selection, and what Clear took can be brought back', '#editor/own/draft.pl', async (page) => {
  await openFile(page, 'mine.pl', Buffer.from('a.\n\n  b.\n'));
  await holds(page, 'a.\n\n  b.\n');
  await page.getByLabel('Program').click();
  for (const key of ['ControlOrMeta+a', 'Tab']) await page.keyboard.press(key);
  await holds(page, '    a.\n\n      b.\n');
  for (const key of ['Shift+Tab', 'Shift+Tab']) await page.keyboard.press(key);
  await holds(page, 'a.\n\nb.\n');
  await press(page, 'Clear');
  await page.reload();
  await holds(page, '');
  await press(page, 'Bring mine back');
  await holds(page, 'a.\n\nb.\n');
});

visit('two tabs share a draft, and neither writes over the other', '#editor/own/draft.pl', async (page, context) => {
  const other = await anotherTab(page, context, server.address + '#editor/own/draft.pl');
  await holds(other, '');
  await page.getByLabel('Program').fill('one.');
  await holds(other, 'one.');
  await edit(other, '.', '. two.');
  await holds(page, 'one. two.');
  await page.reload();
  await holds(page, 'one. two.');
});

visit('a file is opened in UTF-16, never over a draft, and refused if it is not text', '#editor/own/draft.pl', async (page) => {
  await page.getByLabel('Program').fill('mine.');
  await openFile(page, 'draft.pl', Buffer.from('\ufeffcafé.\r\n', 'utf16le'));
  await holds(page, 'café.\n');
  await shows(page.locator('option:checked'), ['draft-2.pl']);
  await openFile(page, 'old.pl', Buffer.from('a.\ncafé.', 'latin1'));
  await warns(page, /In line 2 of old.pl, character 4 is not valid UTF-8/);
  await openFile(page, 'noted.pl', Buffer.from('a. % café', 'latin1'));
  await holds(page, 'a. % caf\ufffd');
  await page.getByLabel('File').selectOption('draft.pl');
  await holds(page, 'mine.');
});

visit('with no room, every page warns and guards the tab, until room is made', '#editor/own/draft.pl', async (page) => {
  await holds(page, '');
  await page.evaluate(() => {
    for (let [size, count] = [1 << 22, 0]; size > 256; count++) {
      try {
        localStorage.setItem(`filler ${count}`, 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  const text = 'fact.\n'.repeat(200);
  await openFile(page, 'large.pl', Buffer.from(text));
  await holds(page, text);
  const isGuarded = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await page.getByRole('link', { name: '24' }).click();
  await says(page, /Make 24/);
  assert.match(await page.getByRole('alert').innerText(), /no room to keep your latest work/);
  assert.ok(await isGuarded());
  assert.equal(JSON.parse(await downloaded(page, 'Download all your work')).drafts[0].text, text);

  await page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith('filler')).forEach((key) => localStorage.removeItem(key)));
  await page.getByRole('link', { name: 'Editor' }).click();
  await counts(page.getByRole('alert'), 0);
  assert.ok(!await isGuarded());
  await page.reload();
  await holds(page, text);
});

visit('a text that found no room is put aside when another tab stores its own', '#editor/own/draft.pl', async (page) => {
  await holds(page, '');
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      if (value === '"refused."') throw new Error('no room');
      setItem.call(this, key, value);
    };
  });
  await page.getByLabel('Program').fill('refused.');
  await counts(page.getByRole('alert'), 1);
  await page.evaluate(() => {
    localStorage.setItem('knave:draft:own/draft.pl', '"newer."');
    dispatchEvent(new StorageEvent('storage', { key: 'knave:draft:own/draft.pl' }));
  });
  await holds(page, 'newer.');
  await page.getByText('Earlier drafts').click();
  await shows(putAside(page), ['refused.']);
});

visit('work that found no room never replaces what another tab has stored since', '#editor/own/draft.pl', async (page) => {
  await holds(page, '');
  const seen = await page.evaluate(async () => {
    const { keep, recall } = await import(new URL('storage.js', location.href));
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = () => { throw new Error('no room'); };
    keep('parted', 'mine');
    keep('alone', 'mine');
    Storage.prototype.setItem = setItem;
    localStorage.setItem('knave:parted', '"theirs"');
    keep('other', 'room again');
    keep('parted', 'mine, later');
    return [localStorage.getItem('knave:parted'), recall('parted'), localStorage.getItem('knave:alone')];
  });
  assert.deepEqual(seen, ['"theirs"', 'mine, later', '"mine"']);
  await counts(page.getByRole('alert'), 1);
  await page.evaluate(async () => (await import(new URL('storage.js', location.href))).unkept.clear());
});

visit('each Clear keeps its draft, and a query that was never run survives a reload', '#editor/own/draft.pl', async (page) => {
  for (const text of ['first.', 'second.']) {
    await page.getByLabel('Program').fill(text);
    await press(page, 'Clear');
  }
  await page.getByLabel('Program').fill('third.');
  await page.getByLabel('Query').fill('half(typed');
  await page.reload();
  assert.equal(await page.getByLabel('Query').inputValue(), 'half(typed');
  await page.getByText('Earlier drafts').click();
  await shows(putAside(page), ['second.', 'first.']);
  await press(page.locator('li', { hasText: 'first.' }), 'Bring back');
  await holds(page, 'first.');
  await page.getByText('Earlier drafts').click();
  await shows(putAside(page), ['third.', 'second.']);
  page.once('dialog', (dialog) => dialog.accept());
  await press(page.locator('li', { hasText: 'second.' }), 'Discard');
  await shows(putAside(page), ['third.']);
});

visit('a draft is made, renamed, deleted and brought back', '#editor/own/draft.pl', async (page) => {
  const name = async (verb, text) => {
    await press(page, verb);
    await page.getByLabel('Name', { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  await name('New', ' plan ');
  await shows(page.locator('option:checked'), ['plan.pl']);
  await page.reload();
  await shows(page.locator('option:checked'), ['plan.pl']);
  await page.getByLabel('Program').fill('step(1).');
  await page.getByLabel('Query').fill('step(N)');
  await name('Rename', 'draft.pl');
  await shows(page.locator('.complaint'), ['There is already a draft called draft.pl.']);
  await name('Rename', 'steps');
  await shows(names(page, 'Your'), ['draft.pl', 'draft.co', 'steps.pl']);
  await shows(page.locator('option:checked'), ['steps.pl']);
  await press(page, 'Delete');
  await shows(names(page, 'Your'), ['draft.pl', 'draft.co']);
  await press(page, 'Undo');
  await holds(page, 'step(1).');
  assert.equal(await page.getByLabel('Query').inputValue(), 'step(N)');
  await press(page, 'Delete');
  await warns(page, /steps.pl is deleted/);
  await page.reload();
  await shows(names(page, 'Your'), ['draft.pl', 'draft.co']);
  await page.getByText('Earlier drafts').click();
  await press(page, 'Bring back');
  await holds(page, 'step(1).');
});

visitServer('at another port the page says where the drafts are, and a file carries them over', '#editor/own/draft.pl', async (page, context) => {
  await page.getByLabel('Program').fill('cleared.');
  await press(page, 'Clear');
  await page.getByLabel('Program').fill('there.');
  await choose(page, 'money.pl');
  await page.getByRole('button', { name: 'Revert' }).waitFor();
  await page.getByLabel('Program').fill('changed.');
  await page.getByText('Earlier drafts').click();
  const file = await downloaded(page, 'Download all');

  const other = await serve();
  context.after(() => other.stop());
  await page.goto(other.address + '#editor/own/draft.pl');
  await shows(page.locator('.banner code'), [`knave web --port ${new URL(server.address).port}`]);
  await page.getByLabel('Program').fill('here.');
  await openFile(page, 'other.json', '{"format": "knave work 1", "drafts": [{}], "sudoku": null, "knights": []}');
  await warns(page, /other.json is not a file from Download all/);
  await openFile(page, 'knave-work.json', file);
  await warns(page, /2 drafts opened/);
  await holds(page, 'here.');
  await page.getByText('Earlier drafts').click();
  await shows(putAside(page), ['cleared.']);
  for (const [name, text] of [['draft-2.pl', 'there.'], ['money.pl', 'changed.']]) {
    await choose(page, name);
    await holds(page, text);
  }
  await press(page, 'Dismiss');
  await counts(page.locator('.banner code'), 0);
  await page.goto('about:blank');
});

visit('drafts stored by the page of 9c3843a open whole', '#24', async (page) => {
  const drafts = {
    'own/draft.pl': 'a.\n\tb("♞ \\n").\n',
    'own/my notes?.co': 'x=1',
    'examples/queens.pl': '% my queens',
    'games/chess.pl': '% my chess',
    'rules/twenty_four.pl': '% my 24',
    'rules/since_removed.pl': '% my library',
    'rules/tictactoe.pl': '% from another shelf',
    'file//home/me/followed.pl': '% my file',
  };
  const stored = {
    ...Object.fromEntries(Object.entries(drafts).map(([place, text]) => [`draft:${place}`, text])),
    'aside:draft:own/cleared.pl': 'was(cleared).',
    'aside:draft:examples/money.pl': 'was(reverted).',
    'aside:draft:games/since_renamed.pl': 'was(renamed).',
    'goal:own/draft.pl': 'b(X)',
    'source': 'own/draft.pl',
  };
  await page.evaluate((all) => all.forEach(([key, value]) => localStorage.setItem(`knave:${key}`, JSON.stringify(value))), Object.entries(stored));
  await page.evaluate(() => history.replaceState(null, '', '#editor'));
  await page.reload();
  await holds(page, drafts['own/draft.pl']);
  assert.equal(await page.getByLabel('Query').inputValue(), 'b(X)');
  await shows(names(page, 'Drafts of'), ['followed.pl', 'since_removed.pl', 'tictactoe.pl']);
  for (const [value, text] of Object.entries(drafts)) {
    await page.getByLabel('File').selectOption({ value });
    await holds(page, text);
  }
  await choose(page, 'money.pl');
  await press(page, 'Bring mine back');
  await holds(page, 'was(reverted).');
  for (const text of ['was(cleared).', 'was(renamed).']) {
    await page.getByText('Earlier drafts').click();
    await press(page.locator('li', { hasText: text }), 'Bring back');
    await holds(page, text);
  }
});

visitServer('the token leaves the address, and a link with a wrong one spoils no tab', '#24', async (page, context) => {
  await says(page, /Make 24/);
  assert.equal(page.url(), new URL('/#24', server.address).href);
  await says(await anotherTab(page, context, new URL('/?token=wrong', server.address).href), /token is missing or stale/);
  await page.reload();
  await press(page, 'Show solutions');
  await says(page, /\d solutions/);
});
