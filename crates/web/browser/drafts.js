// What is typed is never lost: to a file, another tab, a full store or a bad link.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve } from './server.js';
import { anotherTab, ask, edit, eventually, holds, press, says, server, shows, visit } from './visit.js';

const open = (page, name, buffer) => page.locator('[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer });
const warns = (page, pattern) => eventually(async () => assert.match(await page.locator('.notice').innerText(), pattern));

visit('a file is followed as it is saved, but never over a draft', '#24', async (page, context) => {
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
  await open(page, 'mine.pl', Buffer.from('a.\n\n  b.\n'));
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
  await open(page, 'draft.pl', Buffer.from('\ufeffcafé.\r\n', 'utf16le'));
  await holds(page, 'café.\n');
  await shows(page.locator('option:checked'), ['draft-2.pl']);
  await open(page, 'old.pl', Buffer.from('a.\ncafé.', 'latin1'));
  await warns(page, /In line 2 of old.pl, character 4 is not valid UTF-8/);
  await open(page, 'noted.pl', Buffer.from('a. % café', 'latin1'));
  await holds(page, 'a. % caf\ufffd');
  await page.getByLabel('File').selectOption('draft.pl');
  await holds(page, 'mine.');
});

visit('a file that the browser has no room for is opened with a warning', '#editor/own/draft.pl', async (page) => {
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
  await open(page, 'large.pl', Buffer.from(text));
  await holds(page, text);
  await warns(page, /no room to keep this draft/);
  await press(page, 'Clear');
  await shows(page.locator('.notice'), ['']);
});

visit('the token leaves the address, and a link with a wrong one spoils no tab', '#24', async (page, context) => {
  await says(page, /Make 24/);
  assert.equal(page.url(), new URL('/#24', server.address).href);
  await says(await anotherTab(page, context, new URL('/?token=wrong', server.address).href), /token is missing or stale/);
  await page.reload();
  await press(page, 'Show solutions');
  await says(page, /\d solutions/);
});
