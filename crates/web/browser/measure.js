// Prints how long a Sudoku takes beside a spinning query, and the server's memory over 1,000 runs.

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
}

try {
  await solve();
  await time('alone');
  const spinning = await start(query('repeat, fail'));
  await time('while a query spins');
  await spinning.body.cancel();

  for (let run = 1; run <= 1000; run++) {
    // A third end by themselves, a third by an error, and a third are stopped.
    const response = await start(query(['X = 1', 'throw(oops)', 'repeat, fail'][run % 3]));
    assert.ok(response.ok);
    await (run % 3 === 2 ? response.body.cancel() : response.text());
    if (run % 250 === 0) console.log(`After ${run} runs the server has ${server.kilobytes()} KiB`);
  }
  console.log(`Workers left: ${server.workers().length}`);
} finally {
  server.stop();
}
