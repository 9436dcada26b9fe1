// One job's worker, watched until it ends, passes a limit, or is stopped. The limits are those of the server.

import { compile } from './module.js';

const SECONDS = 60;
/** Seconds for which a job waits for a reply. */
const PATIENCE = 600;
/** Characters that a program may print. */
const MOST_OUTPUT = 256 << 10;
/** Characters of output and answers together, between two replies. */
const MOST_TEXT = 4 << 20;

/** Compiled once, so that code which one worker has warmed is fast in the next. @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

/** The security policy lets only this one address become a script. */
const workerAddress = (() => {
  const address = new URL('worker.js', import.meta.url).href;
  const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy('worker', { createScriptURL: () => address });
  return policy?.createScriptURL('') ?? address;
})();

/** @typedef {{worker: Worker, loaded: Promise<boolean>}} Hand */

/** @returns {Hand} */
function hire() {
  const worker = new Worker(workerAddress, { type: 'module' });
  const loaded = new Promise((resolve) => {
    worker.onmessage = () => resolve(true);
    worker.onerror = () => resolve(false);
  });
  return { worker, loaded };
}

/** Started ahead of need, which takes its start out of every job's time. */
let spare = hire();

/** It fires `end` when its worker has been ended. */
export class Run extends EventTarget {
  /** @type {ReadableStreamDefaultController<Uint8Array> | undefined} */
  #reader;
  /** A line of JSON for each event. @type {ReadableStream<Uint8Array>} */
  lines = new ReadableStream({ start: (reader) => void (this.#reader = reader) });
  #life = new AbortController();
  #worker;
  #timer = 0;
  #isWaiting = false;
  #printed = 0;
  #received = 0;

  /**
   * @param {string} entry A function that the module exports.
   * @param {Uint8Array} message
   * @param {AbortSignal | null} [signal]
   */
  static async start(entry, message, signal) {
    const module = await (compiled ??= compile()).catch((error) => {
      compiled = null;
      throw error;
    });
    signal?.throwIfAborted();
    const { worker, loaded } = spare;
    spare = hire();
    if (!(await loaded) || signal?.aborted) {
      worker.terminate();
      signal?.throwIfAborted();
      throw new Error("the engine's script could not be downloaded: check the connection, and try again");
    }
    worker.postMessage({ module, entry, message });
    return new Run(worker, signal);
  }

  /**
   * @param {Worker} worker
   * @param {AbortSignal | null} [signal]
   */
  constructor(worker, signal) {
    super();
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#hear(data);
    signal?.addEventListener('abort', () => {
      this.#reader?.error(signal.reason);
      this.#end();
    }, { signal: this.#life.signal });
    this.#work();
  }

  /** What a job that sends nothing else ends with. */
  async value() {
    const { event, value, message } = await new Response(this.lines).json();
    if (event === 'failed') throw new Error(message);
    return value;
  }

  /**
   * Says whether the job was waiting.
   * @param {Uint8Array} message
   */
  reply(message) {
    if (!this.#isWaiting) return false;
    this.#worker.postMessage({ message });
    this.#work();
    return true;
  }

  #work() {
    [this.#isWaiting, this.#received] = [false, 0];
    this.#failAfter(SECONDS, `stopped at the time limit of ${SECONDS}s`);
  }

  /** @param {string} line */
  #hear(line) {
    if (this.#life.signal.aborted) return;
    const { event, text } = JSON.parse(line);
    const room = MOST_OUTPUT - this.#printed;
    this.#printed += event === 'output' ? text.length : 0;
    this.#received += (event === 'output' ? text : line).length;
    // One event may be of any size, so the limits come before the page is given it.
    if (this.#printed > MOST_OUTPUT) {
      this.#pass(JSON.stringify({ event, text: text.slice(0, room) }));
      return this.#fail('stopped at the output limit of 256 KiB');
    }
    if (this.#received > MOST_TEXT) return this.#fail('stopped at the limit of 4 MiB of answers');
    if (event === 'done' || event === 'failed') return this.#finish(line);
    this.#pass(line);
    if (event === 'waiting' || event === 'reading') {
      this.#isWaiting = true;
      this.#failAfter(PATIENCE, 'the query was closed, since it was left waiting');
    }
  }

  /** @param {string} line */
  #pass(line) {
    this.#reader?.enqueue(new TextEncoder().encode(`${line}\n`));
  }

  /** @param {string} line The last event. */
  #finish(line) {
    this.#pass(line);
    this.#reader?.close();
    this.#end();
  }

  /**
   * @param {number} seconds
   * @param {string} message
   */
  #failAfter(seconds, message) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fail(message), seconds * 1000);
  }

  /** @param {string} message */
  #fail(message) {
    this.#finish(JSON.stringify({ event: 'failed', message }));
  }

  #end() {
    clearTimeout(this.#timer);
    this.#life.abort();
    this.#worker.terminate();
    this.dispatchEvent(new Event('end'));
  }
}
