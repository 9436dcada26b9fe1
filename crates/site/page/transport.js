// The way to the engine in the static site: workers that run WebAssembly. It takes the requests that the server does.

import { Run } from './run.js';

/** @type {Map<string, Run>} */
const runs = new Map();
let started = 0;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function request(path, { body, signal } = {}) {
  const message = new Uint8Array(await new Response(body).arrayBuffer());
  signal?.throwIfAborted();
  const [route, number] = path.split('/');
  if (route !== 'runs') return Response.json(await (await Run.start(`knave_${route}`, message, signal)).value());
  if (number) {
    if (!runs.get(number)?.reply(message)) throw new Error('this query is not waiting');
    return new Response();
  }
  const [run, name] = [await Run.start('knave_work', message, signal), String(++started)];
  runs.set(name, run);
  run.addEventListener('end', () => runs.delete(name));
  return new Response(run.lines, { headers: { run: name } });
}
