// A link carries a program, and neither runs it nor replaces a draft.

import assert from 'node:assert/strict';
import { deflateSync } from 'node:zlib';
import { holds, press, says, shows, visit } from './visit.js';

const follow = (page, code) => page.evaluate((hash) => (location.hash = hash), `editor/link/${code}`);
const packed = (fields) => deflateSync(JSON.stringify({ name: 'a.pl', text: '', query: '', ...fields })).toString('base64url');

visit('a link runs nothing until a click, and then opens beside the draft of the same name', '#editor/own/draft.pl', async (page) => {
  const text = ":- write(loaded).\npiece('♞').";
  await page.getByLabel('Program').fill(text);
  await page.getByLabel('Query').fill('piece(P)');
  await press(page, 'Share');
  const link = await page.getByLabel('Link').inputValue();
  assert.doesNotMatch(link, /token/);
  await page.getByLabel('Program').fill('mine.');

  await page.goto(link);
  await holds(page, text);
  const jobs = await page.evaluate(async () => {
    const { Lane } = await import('./api.js');
    const [{ run }, seen] = [Lane.prototype, []];
    Lane.prototype.run = function (job, ...rest) {
      seen.push(job);
      return run.call(this, job, ...rest);
    };
    dispatchEvent(new HashChangeEvent('hashchange'));
    // Longer than the pause after which the editor loads its text.
    await new Promise((resolve) => setTimeout(resolve, 500));
    return seen;
  });
  assert.deepEqual(jobs, []);
  await press(page, 'Run');
  await shows(page.locator('.output, .answers li'), ['loaded', "P = ♞"]);
  await shows(page.locator('option:checked'), ['draft-2.pl']);
  await page.goto(`${link}).`);
  await press(page, 'Edit');
  await shows(page.locator('option:checked'), ['draft-2.pl']);
  await page.getByLabel('File').selectOption('draft.pl');
  await holds(page, 'mine.');
});

visit('a link that is damaged or too large is refused in words', '#editor/own/draft.pl', async (page) => {
  await holds(page, '');
  const whole = packed({ text: 'a(1). a(2). a(3).' });
  for (const damaged of [whole.slice(0, -3), whole.replace(/^(.{20})./, '$1_'), '%%%', packed({ text: 7 })]) {
    await follow(page, damaged);
    await says(page, /This link is damaged/);
    await follow(page, packed({ text: 'a'.repeat(2 << 20) }));
    await says(page, /more than 1 MiB/);
  }
});
