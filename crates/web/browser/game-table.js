// What a game's table does whatever the game: storage, tabs, failures, long games and the balance report.

import assert from 'node:assert/strict';
import { shipped, store } from './stored.js';
import { anotherTab, counts, edit, eventually, press, says, server, shows, visit, visitInChromium, visitServer } from './visit.js';

const square = (page, name) => page.getByLabel(new RegExp(`^${name}\\b`));
const moves = (page) => page.locator('.moves li');
const ready = (page) => page.locator('.board[aria-busy=false]').waitFor();

const [RULES, GAME, PLAYERS] = ['draft:games/tictactoe.pl', 'game:games/tictactoe.pl', 'players:games/tictactoe.pl'];

/** A game with no end, whose caption says how often move/3 and move_display_name/3 were asked since the last. */
const ENDLESS = `start(0). over(-1, [a-0]). turn(N, Side) :- ( N mod 2 =:= 0 -> Side = a ; Side = b ).
  :- dynamic(asked/0).
  move(N, Move, M) :- assertz(asked), member(Move, [left, right]), M is N + 1.
  move_display_name(_, Move, Move) :- assertz(asked).
  state_caption(N, Text) :- findall(x, retract(asked), All), length(All, Count), format(atom(Text), 'at ~d after ~d calls', [N, Count]).
  input(_, left, key(l)).`;

visit('two tabs play one game, and only one of them moves for the computer', '#games/tictactoe', async (page, context) => {
  await ready(page);
  const tab = await anotherTab(page, context, page.url());
  await ready(tab);
  for (const each of [page, tab]) {
    await each.evaluate(() => {
      const { setItem } = Storage.prototype;
      globalThis.writes = 0;
      Storage.prototype.setItem = function (key, value) {
        globalThis.writes += key.startsWith('knave:game:');
        setItem.call(this, key, value);
      };
    });
  }
  await square(page, 'Row 1, column 1, legal').click();
  await shows(moves(tab), ['1', '5']);
  await square(tab, 'Row 1, column 2, legal').click();
  for (const each of [page, tab]) await shows(moves(each), ['1', '5', '2', '3']);
  await Promise.all([page, tab].map(ready));
  assert.equal(await page.evaluate(() => globalThis.writes) + await tab.evaluate(() => globalThis.writes), 4);

  await press(tab, 'New game');
  await counts(moves(page), 0);
  await page.reload();
  await ready(page);
  await press(page, 'Undo');
  await shows(moves(tab), ['1', '5', '2', '3']);
});

visit('a stored seed and moves open, and a king castles by a drop on its rook', '#games/chess', async (page) => {
  await ready(page);
  await store(page, { 'game:games/chess.pl': { seed: 7, moves: ['53-37', '13-29', '63-46', '2-19', '62-35', '6-27'] }, 'players:games/chess.pl': ['human'] });
  await ready(page);
  await square(page, 'e1').dragTo(square(page, 'h1'));
  await shows(moves(page), ['e4', 'e5', 'Nf3', 'Nc6', 'Bc4', 'Bc5', 'O-O']);
});

visit('a move costs the same at move 3,000 as at move 200', '#games/tictactoe', async (page) => {
  await ready(page);
  const costAt = async (length) => {
    await store(page, { [RULES]: ENDLESS, [PLAYERS]: ['human'], [GAME]: { seed: length, moves: Array(length).fill('right') } });
    await says(page, new RegExp(`At ${length} `));
    await page.keyboard.press('l');
    await says(page, new RegExp(`At ${length + 1} `));
    await page.evaluate(() => {
      const { setItem } = Storage.prototype;
      globalThis.cost = { stored: 0, drawn: 0 };
      Storage.prototype.setItem = function (key, value) {
        globalThis.cost.stored += value.replace(/\d/g, '').length;
        setItem.call(this, key, value);
      };
      new MutationObserver((changes) => (globalThis.cost.drawn += changes.length)).observe(document.querySelector('.moves'), { childList: true });
    });
    await page.keyboard.press('l');
    await says(page, new RegExp(`At ${length + 2} `));
    const calls = Number((await page.locator('.status').innerText()).match(/after (\d+)/)[1]);
    return { ...await page.evaluate(() => globalThis.cost), calls, listed: await moves(page).count() };
  };
  const early = await costAt(200);
  assert.deepEqual(await costAt(3000), early);
  assert.equal(early.drawn, 1);
  assert.ok(early.calls < 50 && early.stored > 0);

  // Back across a full page of moves, and on by another way.
  for (let times = 0; times < 3; times += 1) await page.keyboard.press('ControlOrMeta+z');
  await says(page, /At 2999 after \d\d? calls/);
  await press(page, 'left');
  await says(page, /At 3000 /);
  await page.reload();
  await says(page, /At 3000 /);
  await shows(moves(page).last(), ['left']);
  assert.equal(await page.locator('.moves').getAttribute('start'), '1451');
  await press(page, 'Show 2900 earlier moves');
  await counts(moves(page), 3000);
});

// Firefox counts clicks by the clock, whatever count Playwright asks for.
visitInChromium('a double click or a held key makes one move', '#games/connect4', async (page) => {
  await page.getByLabel('Player of yellow').selectOption('human');
  await ready(page);
  await square(page, 'Row 1, column 4').hover();
  await page.mouse.down();
  await page.mouse.up();
  await says(page, /Yellow to move/);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.keyboard.down('1');
  await says(page, /Red to move/);
  await page.keyboard.down('1');
  await page.keyboard.up('1');
  await page.keyboard.press('7');
  await shows(moves(page), ['4', '1', '7']);
});

visit('a mistyped game gets a suggestion, and 2048 takes capitals and fits a phone', '#games/2084', async (page, context) => {
  const size = page.viewportSize();
  context.after(() => page.setViewportSize(size));
  await page.setViewportSize({ width: 360, height: 640 });
  await page.locator('.notice').getByRole('link', { name: '2048' }).click();
  await says(page, /Your move/);
  for (const key of 'AWDS') await page.keyboard.press(key);
  await eventually(async () => assert.ok(await moves(page).count() >= 2));
  await page.evaluate(() => scrollTo(0, 0));
  for (const part of ['.board', '.status']) {
    const { x, y, width, height } = await page.locator(part).boundingBox();
    assert.ok(x >= 0 && x + width <= 360 && y + height <= 640, `${part} ends at ${x + width}, ${y + height}`);
  }
  await page.evaluate(() => (location.hash = '#games/Tic-tac-to'));
  await shows(page.locator('.notice a'), ['Tic-tac-toe']);
});

visit('a move that the rules fail on is not made, and the error goes with the next', '#games/tictactoe', async (page) => {
  await ready(page);
  const rules = `${shipped('games/rules/tictactoe.pl')}\nstate_caption(State, _) :- cell(State, 2-2, x), throw(unlucky).`;
  await store(page, { [RULES]: rules, [PLAYERS]: ['human'] });
  await square(page, 'Row 2, column 2, legal').click();
  await says(page, /unlucky/);
  await square(page, 'Row 1, column 1, legal').click();
  await says(page, /^O to move.$/);
  await shows(moves(page), ['1']);
  await counts(page.getByRole('button', { name: 'Try again' }), 0);
});

visit('a game goes on while its rules are half typed', '#editor/games/tictactoe.pl?play', async (page) => {
  await ready(page);
  await edit(page, 'board(3, 3, lines).', 'board(3, 3, lines');
  await counts(page.locator('.problems .error'), 1);
  await square(page, 'Row 1, column 1, legal').click();
  await shows(moves(page), ['1', '5']);
});

visit('a view of the wrong arity and a blind search are warned of', '#games/tictactoe', async (page) => {
  await ready(page);
  const rules = `start(0). over(-1, [a-0]). turn(N, Side) :- ( N =:= 0 -> Side = a ; Side = b ).
    move(N, Step, M) :- between(1, 2, Step), M is (2 * N + Step). player_view(State, State).`;
  await store(page, { [RULES]: rules, [PLAYERS]: ['alphabeta', 'human'] });
  await says(page, /B to move/);
  assert.match(await page.locator('.warnings').innerText(), /player_view\/2 hides nothing.*its move was a blind one/s);
});

visit('the balance report has its charts, and can be stopped', '#games/tictactoe', async (page) => {
  await press(page, 'Is it fair?');
  await page.getByLabel('Players').fill('mcts:20');
  await page.getByLabel('Games', { exact: true }).and(page.locator('select')).selectOption('1000');
  await press(page, 'Measure');
  await says(page, /\d+ of \d+ games/);
  await press(page, 'Stop');
  await says(page, /Stopped/);
  await page.getByLabel('Players').fill('first, random');
  await page.locator('select').selectOption('20');
  await press(page, 'Measure');
  await says(page, /Between first and random, /);
  await eventually(async () => assert.equal(await page.locator('.charts').evaluate((image) => image.naturalWidth), 760));
  await press(page, 'Back to the game');
  await ready(page);
});

visitServer('a game outlives failed requests, and lets go of its job in a hidden tab', '#games/tictactoe', async (page) => {
  await ready(page);
  // In the page, where a refusal leaves no error in the console.
  await page.evaluate(() => {
    const { fetch } = globalThis;
    globalThis.fetch = (address, options) => (globalThis.fails?.test(address + options.body) ? Promise.reject(new TypeError('no')) : fetch(address, options));
  });
  const fail = (pattern) => page.evaluate((pattern) => (globalThis.fails = pattern), pattern);
  await fail(/./);
  await square(page, 'Row 1, column 1, legal').click();
  await says(page, /does not answer/);
  await counts(page.locator('.board .legal'), 9);
  await fail(/reply/);
  await press(page, 'Try again');
  await shows(moves(page), ['1', '5']);
  await fail(/reply|"stays":true/);
  await square(page, 'Row 1, column 2, legal').click();
  await shows(moves(page), ['1', '5', '2', '3']);
  await fail(null);
  await square(page, 'Row 3, column 1, legal').click();
  await counts(moves(page), 6);
  await ready(page);
  await eventually(() => assert.equal(server.workers().length, 1));
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    delete document.hidden;
  });
  await eventually(() => assert.deepEqual(server.workers(), []));
  await press(page, 'Undo');
  await counts(moves(page), 4);
});
