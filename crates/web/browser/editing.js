// The keys and tools of the text itself.

import assert from 'node:assert/strict';
import { counts, edit, eventually, holds, keys, openFile, press, shows, visit } from './visit.js';

const caretAt = (page, offset) => page.getByLabel('Program').evaluate((box, at) => (box.focus(), box.setSelectionRange(at, at)), offset);
const offers = (page) => page.locator('.offers li span');

visit('lines become comments and code again, and a bracket shows its partner', '#editor/own/draft.pl', async (page) => {
  const text = "a :-\n\n    b([')'], % )\n      0')).\n/* (\n*/ c(].";
  await page.getByLabel('Program').fill(text);
  await keys(page, 'ControlOrMeta+a', 'ControlOrMeta+/');
  await holds(page, text.replace(/^(?=.)/gm, '% '));
  await press(page, 'Comment');
  await holds(page, text);
  await caretAt(page, text.indexOf('('));
  await shows(page.locator('.marks:has(.matched)'), ['    b(', "      0'))"]);
  await caretAt(page, text.length - 1);
  await shows(page.locator('.unmatched'), ['(', ']']);
  await shows(page.locator('.copy .comment'), ['% )', '/* (', '*/']);
});

visit('undo acts on the box that has the focus', '#editor/own/draft.pl', async (page) => {
  const query = page.getByLabel('Query');
  await query.press('x');
  await page.getByLabel('Program').click();
  await keys(page, 'a', '.', 'Enter', 'b');
  await query.focus();
  await keys(page, 'ControlOrMeta+z', 'ControlOrMeta+z');
  assert.equal(await query.inputValue(), '');
  await holds(page, 'a.\nb');
  await keys(page, 'ControlOrMeta+Shift+z');
  await press(page, 'Clear');
  await keys(page, 'ControlOrMeta+z', 'ControlOrMeta+z');
  await holds(page, 'a.\n');
  assert.equal(await query.inputValue(), 'x');
  await page.reload();
  await holds(page, 'a.\n');
});

visit('names are completed from the program and the engine, in Prolog and Cosmos', '#editor/own/draft.pl', async (page) => {
  await page.getByLabel('Program').fill('atom_lover(me).\nb :- ');
  await page.keyboard.type('atom_l');
  await shows(offers(page), ['atom_lover', 'atom_length']);
  await keys(page, 'ArrowDown', 'ArrowDown', 'Enter');
  await holds(page, 'atom_lover(me).\nb :- atom_length');
  await page.getByLabel('Query').fill('atom_lo');
  await keys(page, 'Control+Space');
  await shows(offers(page), ['atom_lover']);
  await keys(page, 'Tab');
  assert.equal(await page.getByLabel('Query').inputValue(), 'atom_lover');

  await page.getByLabel('File').selectOption('draft.co');
  await holds(page, '');
  await page.getByLabel('Program').fill('math.sq');
  await keys(page, 'r');
  await shows(offers(page), ['math.sqrt']);
  // With no name chosen, Enter is still a new line.
  await keys(page, 'Enter', 'x', 'ControlOrMeta+/');
  await holds(page, 'math.sqr\n// x');
});

visit('text is found and replaced as it is written', '#editor/own/draft.pl', async (page) => {
  await page.getByLabel('Program').fill('p(X.) :- q(X., Xs), x., X1.');
  await keys(page, 'ControlOrMeta+Home', 'ControlOrMeta+f', 'X', '.');
  await shows(page.locator('.finder output'), ['1 of 2']);
  await keys(page, 'Enter');
  await shows(page.locator('.finder output'), ['2 of 2']);
  await page.getByLabel('Replace with').fill('$&');
  await press(page, 'Replace');
  await holds(page, 'p(X.) :- q($&, Xs), x., X1.');
  await page.getByLabel('Find').fill('x');
  await page.getByLabel('Case').uncheck();
  await page.getByLabel('Word').check();
  await counts(page.locator('.found'), 2);
  await press(page, 'Replace all');
  await holds(page, 'p($&.) :- q($&, Xs), $&., X1.');
  await keys(page, 'ControlOrMeta+z');
  await holds(page, 'p(X.) :- q($&, Xs), x., X1.');
});

visit('of a long text only the lines in view are drawn, and a change to all of it is one edit', '#editor/own/draft.pl', async (page) => {
  const text = Array.from({ length: 3000 }, (_, index) => `fact(${index + 1}, X) :- X = 1.`).join('\n');
  await openFile(page, 'long.pl', text);
  await holds(page, text);
  await page.getByLabel('Program').click();
  // The browser's own insertion, which froze the tab, makes an event for each line.
  await page.evaluate(() => addEventListener('input', () => (window.edits = (window.edits ?? 0) + 1)));
  await keys(page, 'ControlOrMeta+a', 'Tab');
  await holds(page, text.replace(/^/gm, '    '));
  assert.equal(await page.evaluate(() => window.edits), 1);
  await keys(page, 'ControlOrMeta+z');
  await edit(page, 'fact(2000, X)', 'fact(2000 X)');
  await keys(page, 'ControlOrMeta+Home');
  await eventually(async () => assert.equal(await page.locator('.numbers div').first().textContent(), '1'));
  await press(page, 'line 2000');
  await shows(page.locator('.numbers .error, .copy .error .words'), ['fact(2000 X) :- X = 1.', '2000']);
  assert.ok(await page.locator('.copy > div').count() < 50);
});
