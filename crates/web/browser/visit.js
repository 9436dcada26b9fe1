// One server, one browser and one tab, whose storage is emptied before each test. A new tab would cost each a second.
// If SITE names the folder of the static site, a file host takes the server's place.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { host } from './file-host.js';
import { isFirefox, launch } from './launch.js';
import { serve } from './server.js';

const PATIENCE = 20_000;
const { SITE } = process.env;

export let server;
let browser;
let page;
const faults = [];

/** Makes the page's seeds 1, 2, 3 and so on in each test. A cookie has the count, so that no tab or reload repeats one. */
function countSeeds() {
  crypto.getRandomValues = (numbers) => {
    const seed = Number(/\bseed=(\d+)/.exec(document.cookie)?.[1] ?? 0) + 1;
    document.cookie = `seed=${seed}; path=/`;
    return numbers.fill(seed);
  };
}

before(async () => {
  [server, browser] = await Promise.all([SITE ? host(SITE) : serve(), launch()]);
  // The site keeps one more worker ready.
  server.workers ??= () => page.workers().slice(0, -1);
  const context = await browser.newContext({ reducedMotion: 'reduce', viewport: { width: 920, height: 600 } });
  context.setDefaultTimeout(PATIENCE);
  await context.addInitScript(countSeeds);
  page = await context.newPage();
  // In the site, whose workers are ended at any moment, Firefox now and then logs an exception with no value or place.
  page.on('pageerror', ({ message }) => (SITE && isFirefox && message === 'undefined') || faults.push(message));
  // Chromium asks for a favicon for the file that is shown between tests.
  page.on('console', (message) => message.type() === 'error' && !message.location().url.endsWith('/favicon.ico') && faults.push(message.text()));
});

after(async () => {
  server?.stop();
  await browser?.close();
});

/** A test that also fails on any uncaught error, breach of the security policy or missing file. */
export function visit(name, hash, steps) {
  test(name, async (context) => {
    // A file with no script, so that the last test's page cannot store anything more.
    await page.goto(new URL('icon.svg', server.address).href);
    await page.evaluate(() => localStorage.clear());
    await page.context().clearCookies();
    faults.length = 0;
    await page.goto(server.address + hash);
    await steps(page, context);
    assert.deepEqual(faults, []);
  });
}

/** The same, for what only `knave web` has. */
export const visitServer = SITE ? () => {} : visit;

/** The same, for what only the static site has. */
export const visitSite = SITE ? visit : () => {};

/** The same, for what Playwright can do only in Chromium. */
export const visitInChromium = isFirefox ? () => {} : visit;

/** Waits until a check stops throwing. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const says = (page, pattern) => eventually(async () => assert.match(await page.locator('.status').innerText(), pattern));
export const shows = (locator, texts) => eventually(async () => assert.deepEqual(await locator.allTextContents(), texts));
export const counts = (locator, count) => eventually(async () => assert.equal(await locator.count(), count));

export const holds = (page, text) => eventually(async () => assert.equal(await page.getByLabel('Program').inputValue(), text));

/** Runs a query in the editor. */
export async function ask(page, goal) {
  await page.getByLabel('Query').fill(goal);
  await page.keyboard.press('Enter');
}

/** Another tab of the same browser, until the test ends. */
export async function anotherTab(page, context, address) {
  const tab = await page.context().newPage();
  context.after(() => tab.close());
  await tab.goto(address);
  return tab;
}

/** Changes a part of the editor's text. */
export async function edit(page, before, after) {
  const editor = page.getByLabel('Program');
  const start = (await editor.inputValue()).indexOf(before);
  assert.notEqual(start, -1);
  await editor.evaluate((input, range) => (input.focus(), input.setSelectionRange(...range)), [start, start + before.length]);
  await page.keyboard.insertText(after);
}

/** Presses a button, and gives the text of the file that it downloads. */
export async function downloaded(page, name) {
  if (!isFirefox) {
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
    return readFileSync(await download.path(), 'utf8');
  }
  // Playwright hears of no download in Debian's Firefox, so the file is taken as the page offers it.
  await page.evaluate(() => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => createObjectURL((globalThis.offered = blob));
  });
  await press(page, name);
  return page.evaluate(() => globalThis.offered.text());
}

/** Opens a file in the editor. */
export const openFile = (page, name, content) => page.locator('[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

export const keys = async (page, ...names) => {
  for (const name of names) await page.keyboard.press(name);
};
