// Prints how long a Sudoku takes beside a spinning query, and how long alone.

import assert from 'node:assert/strict';
import { serve } from './server.js';

const PUZZLE = '53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79';
const SUDOKU = { job: 'sudoku_solve', shape: { size: 9 }, cells: [...PUZZLE].map((cell) => cell.replace('.', '')) };
const query = (goal) => ({ job: 'query', program: { name: 'empty.pl', text: '' }, goal, answers: 1 });

const server = await serve();
const { origin, searchParams } = new URL(server.address);
const headers = { authorization: `Bearer ${searchParams.get('token')}` };
const start = (job) => fetch(`${origin}/api/runs`, { method: 'POST', headers, body: JSON.stringify(job) });

async function solve() {
  const before = performance.now();
  assert.match(await (await start(SUDOKU)).text(), /"unique":true/);
  return performance.now() - before;
}

async function time(label) {
  const times = [];
  while (times.length < 50) times.push(await solve());
  times.sort((one, other) => one - other);
  console.log(`A Sudoku, ${label}: median ${times[25].toFixed(1)} ms, slowest of 50 ${times[49].toFixed(1)} ms`);
  return times[25];
}

try {
  await solve();
  const alone = await time('alone');
  const spinning = await start(query('repeat, fail'));
  console.log(`Ratio: ${((await time('while a query spins')) / alone).toFixed(2)}`);
  await spinning.body.cancel();
} finally {
  server.stop();
}
