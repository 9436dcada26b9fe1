// Downloads and compiles the engine. It is stored compressed, since few hosts would compress it as well, or at all.

import { instantiate } from './engine.js';

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => null);
  const bytes = response?.ok && await response.arrayBuffer().catch(() => null);
  if (!bytes) throw new Error(`${name} could not be downloaded: check the connection, and try again`);
  return new Uint8Array(bytes);
}

export async function compile() {
  if (!('Suspending' in WebAssembly)) throw new Error('this browser cannot pause WebAssembly (JSPI), which knave needs: try a newer one');
  const [unpacker, packed] = await Promise.all(['unpack.wasm', 'knave.bin'].map(download));
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const pieces = [];
  const { main } = await instantiate(await WebAssembly.compile(unpacker), {
    print: (piece) => pieces.push(piece),
    awaitMessage: () => packed.length,
    messages: [packed],
  });
  if (/** @type {Function} */ (main)() !== 0) throw new Error('knave.bin is damaged: load the page again, or upload the site again');
  return WebAssembly.compile(await new Blob(pieces).arrayBuffer());
}
