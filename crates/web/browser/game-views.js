import assert from 'node:assert/strict';
import { counts, edit, press, says, shows, visit } from './visit.js';

const moves = (page) => page.locator('.moves li');
const cards = (page) => page.locator('.holding .piece');

async function play(page, rules) {
  await page.getByLabel('Program').fill(rules);
  await press(page, 'Play');
}

visit('Hex has hexagons with owned edges, for the mouse and the keys', '#games/hex', async (page) => {
  await page.getByLabel('Player of blue').selectOption('first');
  await counts(page.locator('.board polygon'), 49);
  await counts(page.locator('polyline.border[data-colour=blue]'), 26);
  await page.getByLabel('d4, legal').click();
  await shows(moves(page), ['d4', 'a1']);
  await page.getByLabel('c5, legal').waitFor();
  for (const key of ['ArrowDown', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
  await shows(moves(page), ['d4', 'a1', 'c5', 'b1']);
});

visit('a card is dragged to a point of a graph, or clicked with no board', '#editor/own/draft.pl', async (page) => {
  await play(page, `start([ace, two, ten]). turn(_, a). over([], [a-1]). move(Cards, Card, Left) :- select(Card, Cards, Left).
    displayed_hand(_, deck, [hidden]). displayed_hand(Cards, own, Cards).
    input(Cards, Card, drag(card(own, N), 3-1)) :- nth1(N, Cards, Card).
    board(3, 1, graph). board_line(1-1, 3-1). cell(_, 1-1, x).`);
  await counts(page.locator('.board button'), 2);
  await counts(page.getByLabel('deck, face down'), 1);
  await page.getByLabel('own, two, movable').dragTo(page.getByLabel(/^c1/));
  await shows(cards(page), ['ace', 'ten']);
  await edit(page, 'drag(card(own, N), 3-1)', 'click(card(own, N))');
  await edit(page, 'board(3, 1, graph).', '');
  await counts(page.locator('.board button'), 0);
  await page.getByLabel('own, ten, legal').click();
  await shows(cards(page), ['ace']);
});

visit('a promotion is picked from pieces', '#editor/games/chess.pl?play', async (page) => {
  await edit(page, 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq', '7k/P7/8/8/8/8/8/K7 w -');
  await page.getByLabel('a7, P, movable').click();
  await page.getByLabel('a8, legal').click();
  await counts(page.locator('.picker .piece'), 4);
  await page.locator('.picker button').last().click();
  await shows(moves(page), ['a8=N']);
});

visit('two people play poker behind a cover', '#games/kuhn', async (page) => {
  await page.getByLabel('Player of second').selectOption('human');
  await shows(page.getByRole('alert'), ['Only first may see this: second, look away.']);
  await counts(page.locator('.piece, .chip'), 0);
  await press(page, 'Ready');
  await counts(page.getByLabel('second, face down'), 1);
  await shows(page.getByRole('group', { name: 'Moves' }).getByRole('button'), ['bet', 'check']);
  await press(page, 'bet');
  await shows(page.getByRole('alert'), ['Only second may see this: first, look away.']);
  await page.keyboard.press('Enter');
  await counts(page.locator('.piece, .chip'), 0);
  await press(page, 'Ready');
  await counts(page.getByLabel('first, face down'), 1);
  await press(page, 'call');
  await says(page, /Game over/);
  await counts(cards(page), 2);
});

visit("the computer's secret never reaches the page", '#editor/own/draft.pl', async (page) => {
  // All that the worker sends is read with this.
  await page.evaluate(() => {
    const { decode } = TextDecoder.prototype;
    globalThis.heard = '';
    TextDecoder.prototype.decode = function (...input) {
      const text = decode.apply(this, input);
      globalThis.heard += text;
      return text;
    };
  });
  await play(page, `start([]). turn([_], b) :- !. turn(_, a). over([_, _, _], [a-1, b-0]).
    move(Past, Move, [Move|Past]) :- ( Past = [_] -> member(Move, [secret1, secret2]) ; Move = go ).
    player_view(Past, Who, Seen) :- ( Who == b -> Seen = Past ; maplist([M, S]>>( M == go -> S = go ; S = hidden ), Past, Seen) ).`);
  await press(page, 'go');
  await shows(moves(page), ['go', '(hidden)']);
  await shows(page.locator('.stage pre'), ['[hidden,go]']);
  // The two moves are no secret, but which was made is.
  const heard = await page.evaluate(() => globalThis.heard);
  assert.match(heard, /hidden,go/);
  assert.equal(heard.split('secret1').length, heard.split('secret2').length);
});
