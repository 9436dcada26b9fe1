// Runs goals on the WebAssembly module, in Node.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { instantiate } from '../page/engine.js';

export const moduleOf = (site) => WebAssembly.compile(brotliDecompressSync(readFileSync(join(site, 'knave.bin'))));

/** Gives the exit status. */
export async function runGoals(module, order, print) {
  const messages = [new TextEncoder().encode(JSON.stringify({ unoptimised: false, collect_often: false, ...order }))];
  const exports = await instantiate(module, {
    print,
    send: (message) => print(`${JSON.parse(message).message}\n`),
    sleep: (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds),
    awaitMessage: () => messages[0].length,
    messages,
  });
  return exports.knave_run();
}
