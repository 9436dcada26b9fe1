// Working the grid of the Puzzles page as a person does. A point is a row and a column, with halves between cells.

import assert from 'node:assert/strict';
import { eventually } from './visit.js';

export const linkTo = (genre, puzzle) => `#puzzles/${genre}?puzzle=${encodeURIComponent(puzzle)}`;
export const paper = (page) => page.getByRole('application');
export const reads = (page, text) => eventually(async () => assert.equal(await page.locator('.puzzle-readout').innerText(), text));
export const titled = (page, pattern) => eventually(async () => assert.match(await page.locator('.puzzle-heading h2').innerText(), pattern));
export const ready = (page) => page.locator('.puzzle-stage[aria-busy=false]').waitFor();

/** Where points are on the screen. */
export async function projection(page) {
  await ready(page);
  const [scale, x, y] = await paper(page).evaluate((paper) => {
    paper.scrollIntoView({ block: 'nearest' });
    const { a, e, f } = paper.querySelector('svg').getScreenCTM();
    return [100 * a, e, f];
  });
  return ([row, column]) => [x + scale * column, y + scale * row];
}

export async function drag(page, at, first, ...rest) {
  await page.mouse.move(...at(first));
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...at(point));
  await page.mouse.up();
}

export async function keys(page, text) {
  for (const key of text.split(' ')) await page.keyboard.press(key.replace(/(Up|Down|Left|Right)$/, (way) => (key === 'PageDown' ? way : `Arrow${way}`)));
}

/**
 * Plays moves parted by spaces, with each point as its two digits: `12` is a click, `12=5` also types, and
 * `11-13-33` is a drag. After a `+`, points are the corners to the upper left of their cells.
 */
export async function play(page, moves) {
  const at = await projection(page);
  for (const move of moves.split(' ')) {
    const [path, typed] = move.split('=');
    const offset = path.startsWith('+') ? 0.5 : 0;
    await drag(page, at, ...path.match(/\d\d/g).map((point) => [...point].map((digit) => digit - offset)));
    if (typed) await page.keyboard.type(typed.replaceAll('_', ' '));
  }
}

/** In Firefox, `fill` adds to a number box instead of replacing what it holds. */
export async function retype(page, label, text) {
  await page.getByLabel(label, { exact: true }).selectText();
  await page.keyboard.type(text);
}

export async function paste(page, text) {
  const box = page.getByLabel('A puzz.link address');
  if (!(await box.isVisible())) await page.getByText('Paste a puzzle').click();
  await box.fill(text);
  await page.getByRole('button', { name: 'Open puzzle', exact: true }).click();
}

export const exported = (page, label, value) => eventually(async () => assert.equal(await page.getByLabel(label, { exact: true }).inputValue(), value));
