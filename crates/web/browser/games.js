import assert from 'node:assert/strict';
import { counts, edit, eventually, press, says, shows, visit } from './visit.js';

const square = (page, name) => page.getByLabel(new RegExp(`^${name}\\b`));
const moves = (page) => page.locator('.moves li');
const ready = (page) => page.locator('.board[aria-busy=false]').waitFor();

visit('the computer wins a whole game of tic-tac-toe against careless play', '#games/tictactoe', async (page) => {
  for (const count of [2, 4, 6]) {
    await page.locator('.board .legal').first().click();
    await counts(moves(page), count);
  }
  await says(page, /Game over: o wins/);
  await counts(page.locator('.status[data-tone=bad]'), 1);
  await counts(page.locator('.marked'), 3);
  await counts(page.locator('.chip.code'), 0);
  await page.keyboard.press('ControlOrMeta+z');
  await counts(moves(page), 4);
  await ready(page);
  await press(page, 'Hint');
  await says(page, /Hint: 7 \(draw\)/);
  await counts(page.locator('.hinted'), 1);
});

visit('two people play chess to mate, by click, drag and keys', '#games/chess', async (page) => {
  await page.getByLabel('Player of black').selectOption('human');
  await ready(page);
  await square(page, 'f2').click();
  await counts(page.locator('.legal'), 2);
  await square(page, 'f3').click();
  await says(page, /Black to move/);
  await square(page, 'e7').dragTo(square(page, 'e5'));
  await says(page, /White to move/);
  await square(page, 'g2').focus();
  for (const key of ['Enter', 'ArrowUp', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
  await says(page, /Black to move/);
  await square(page, 'd8').dragTo(square(page, 'h4'));
  await says(page, /Game over: black wins. Checkmate/);
  await page.reload();
  await shows(moves(page), ['f3', 'e5', 'g4', 'Qh4#']);
  await counts(page.getByLabel('e1, K, marked'), 1);

  await press(page, 'Empty board');
  await press(page, 'white N');
  await square(page, 'a1').click();
  await says(page, /2 moves from a1/);
  await counts(page.getByLabel(/^(b3|c2), legal/), 2);
  await square(page, 'a1').dragTo(square(page, 'e5'));
  await says(page, /8 moves from e5/);
});

visit('2048 follows the arrow keys, and Connect Four a click in a column', '#games/nope', async (page) => {
  await shows(page.locator('.notice'), ['There is no game called nope.']);
  await page.getByRole('link', { name: '2048' }).click();
  await counts(page.locator('.notice'), 0);
  await says(page, /Your move/);
  await counts(page.locator('.piece'), 2);
  // Wherever the two tiles start, at most two of these are refused.
  for (const key of ['Left', 'Up', 'Right', 'Down']) await page.keyboard.press(`Arrow${key}`);
  await eventually(async () => assert.ok(await moves(page).count() >= 2));

  await page.getByRole('link', { name: 'Connect Four' }).click();
  await page.getByLabel('Player of yellow').selectOption('random');
  await ready(page);
  await square(page, 'Row 1, column 4').click();
  await counts(page.getByLabel('Row 6, column 4, red'), 1);
  await counts(moves(page), 2);
  await ready(page);
  await page.keyboard.press('7');
  await shows(moves(page).nth(2), ['7']);
});

visit('the board follows an edited rule, and keeps the last good one', '#games/tictactoe', async (page) => {
  await square(page, 'Row 1, column 1, legal').click();
  await shows(page.locator('.piece'), ['X', 'O']);
  await page.getByRole('link', { name: 'Edit the rules' }).click();
  await edit(page, "piece_look(x, 'X', red).", "piece_look(x, '<script>', red).");
  await shows(page.locator('.piece'), ['<script>', 'O']);
  await edit(page, 'three_in_line(board(M,M,M, _,_,_, _,_,_), M).', 'three_in_line(board(M,_,_, _,_,_, _,_,_), M).');
  await says(page, /Game over: x wins. The rules no longer allow move 2/);
  await edit(page, 'board(3, 3, lines).', 'board(3, 3, lines.');
  await counts(page.locator('.problems .error'), 1);
  await shows(page.locator('.piece'), ['<script>']);
  await press(page, 'Revert');
  await shows(page.locator('.piece'), ['X', 'O']);
});

visit('any text that defines a game gets a Play button', '#editor/own/draft.pl', async (page) => {
  const play = page.getByRole('button', { name: 'Play' });
  await page.getByLabel('Program').fill(`start(2-me). turn(_-Who, Who). over(0-_, [me-5]).
    move(N-me, take(K), M-me) :- between(1, N, K), M is N - K.`);
  await counts(play, 1);
  await edit(page, 'over(', 'ended(');
  await counts(play, 0);
  await edit(page, 'ended(', 'over(');
  await play.click();
  await page.reload();
  await press(page, 'take(2)');
  await says(page, /won, with a score of 5/);
  await edit(page, 'start(2-me).', 'start(_) :- fail.');
  await says(page, /^start\/1/);
});

visit('the computer does not move in a game that changed rules have cut short', '#editor/games/tictactoe.pl?play', async (page) => {
  await page.getByLabel('Player of o').selectOption('first');
  for (const count of [2, 4]) {
    await ready(page);
    await page.locator('.board .legal').last().click();
    await counts(moves(page), count);
  }
  const played = await moves(page).allTextContents();
  await edit(page, '\nmove(', `\nmove(State, Move, Next) :- old(State, Move, Next), Move \\== ${played[1]}.\nold(`);
  await says(page, /O to move. The rules no longer allow move 2/);
  await counts(page.getByRole('button', { name: 'Play on from here' }), 1);
  await press(page, 'Revert');
  await shows(moves(page), played);
});

visit('Undo takes back one turn however quick it is, and pauses a game of computers', '#games/tictactoe', async (page) => {
  await page.getByLabel('Player of o').selectOption('first');
  await ready(page);
  await square(page, 'Row 3, column 3').click();
  await counts(moves(page), 2);
  await ready(page);
  // Both before the rules can answer.
  await page.evaluate(() => {
    document.querySelector('.board .legal').click();
    [...document.querySelectorAll('button')].find((button) => button.textContent === 'Undo').click();
  });
  await ready(page);
  await shows(moves(page), ['9', '1']);

  await press(page, 'New game');
  await counts(moves(page), 0);
  await page.getByLabel('Player of x').selectOption('first');
  await says(page, /Paused/);
  await counts(moves(page), 0);
  await press(page, 'Carry on');
  await says(page, /Game over/);
  await press(page, 'Undo');
  await says(page, /Paused/);
  await page.reload();
  await says(page, /Paused/);
  await shows(moves(page), [...'123456']);
  await press(page, 'Carry on');
  await says(page, /Game over/);
});
