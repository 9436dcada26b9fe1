// Starting a test from what a browser has stored.

import { readFileSync } from 'node:fs';

/** Stores each value under its key, and opens the page again. */
export async function store(page, values) {
  await page.evaluate((values) => Object.entries(values).forEach(([key, value]) => localStorage.setItem(`knave:${key}`, JSON.stringify(value))), values);
  await page.reload();
}

/** The text of a shipped rule file, by its path from `crates`. */
export const shipped = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
