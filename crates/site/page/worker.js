// A worker, which does one job. Its first message has the module and the order, and later ones are replies.

import { instantiate } from './engine.js';

/** The types do not know JavaScript Promise Integration yet. @type {any} */
const { Suspending, promising } = WebAssembly;

/** @type {Uint8Array[]} */
const messages = [];
const printed = new TextDecoder('utf-8', { ignoreBOM: true });
let wake = () => {};

async function awaitMessage() {
  if (messages.length === 0) await new Promise((resolve) => (wake = () => resolve(null)));
  return messages[0].length;
}

/** @param {unknown} error */
function causeOfDeath(error) {
  // Chromium and Safari throw the first, and Firefox the second.
  if (error instanceof Error && ['RangeError', 'InternalError'].includes(error.name)) {
    return `stopped, since the browser would give the program no more room (${error.message})`;
  }
  return `stopped, since the browser would give the program no more memory, or knave has a fault (${error})`;
}

onmessage = async ({ data: { module, entry, message } }) => {
  messages.push(message);
  wake();
  if (!module) return;
  try {
    const exports = await instantiate(module, {
      print: (bytes) => postMessage(JSON.stringify({ event: 'output', text: printed.decode(bytes, { stream: true }) })),
      send: (line) => postMessage(line.trimEnd()),
      sleep: new Suspending((/** @type {number} */ time) => new Promise((resolve) => setTimeout(resolve, time))),
      awaitMessage: new Suspending(awaitMessage),
      messages,
    });
    await promising(exports[entry])();
  } catch (error) {
    postMessage(JSON.stringify({ event: 'failed', message: causeOfDeath(error) }));
  }
};

postMessage('loaded');
