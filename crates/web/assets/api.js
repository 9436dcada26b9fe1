// Asking the engine. A job's events come as lines of JSON, and hanging up ends its worker.
/** @import { Jobs, RunEvent } from './protocol.js' */

import { editedRules } from './sources.js';
import { request } from './transport.js';

/** @typedef {(event: RunEvent, reply: (value: unknown) => Promise<unknown>) => void} Listener */

/**
 * Whether a job was stopped by the page, which is no fault.
 * @param {unknown} error
 */
export const isStop = (error) => error instanceof DOMException && error.name === 'AbortError';

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** Runs one job at a time. Starting another stops the last, so no late reply can land on a newer state. */
export class Lane {
  #current = new AbortController();

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.lifetime = lifetime;
  }

  stop() {
    this.#current.abort();
    this.#current = new AbortController();
  }

  /**
   * @template {keyof Jobs} Job
   * @param {Job} job
   * @param {Jobs[Job][0]} fields
   * @param {Listener} [listener]
   * @returns {Promise<Jobs[Job][1]>}
   */
  async run(job, fields, listener) {
    this.stop();
    const signal = AbortSignal.any([this.lifetime, this.#current.signal]);
    const edits = Object.fromEntries(editedRules().map(({ name, text }) => [name.replace(/\.pl$/, ''), text]));
    const response = await request('runs', { method: 'POST', body: JSON.stringify({ job, ...fields, edits }), signal });
    /** @param {unknown} value */
    const reply = (value) => request(`runs/${response.headers.get('run')}/reply`, { method: 'POST', body: JSON.stringify(value), signal });
    for await (const event of events(response)) {
      signal.throwIfAborted();
      if (event.event === 'done') return event.value;
      if (event.event === 'failed') throw new Error(event.message);
      listener?.(event, reply);
    }
    throw new Error('the server hung up');
  }
}

/**
 * @param {Response} response
 * @returns {AsyncGenerator<RunEvent>}
 */
async function* events({ body }) {
  if (!body) return;
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let rest = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + decoder.decode(piece.value, { stream: true })).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line);
  }
}
