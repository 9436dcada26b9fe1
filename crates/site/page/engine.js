// One instance of a WebAssembly module, with what the `host` crate imports.

/**
 * The two that wait may give a promise, if they have been made suspending.
 * @typedef {object} Surroundings
 * @property {(bytes: Uint8Array<ArrayBuffer>) => void} print
 * @property {(message: string) => void} [send]
 * @property {any} [sleep] Takes milliseconds.
 * @property {any} awaitMessage Gives the length of the first of `messages`, once there is one.
 * @property {Uint8Array[]} messages
 */

/**
 * @param {WebAssembly.Module} module
 * @param {Surroundings} surroundings
 */
export async function instantiate(module, { print, send, sleep, awaitMessage, messages }) {
  const start = performance.now();
  /**
   * @template Value
   * @param {(bytes: Uint8Array<ArrayBuffer>) => Value} use
   * @returns {(address: number, length: number) => Value} They come signed, and may be past 2 GiB.
   */
  const onBytes = (use) => (address, length) =>
    use(new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer, address >>> 0, length >>> 0));
  const host = {
    now: () => performance.now() - start,
    date: Date.now,
    sleep,
    fill_at_random: onBytes((bytes) => crypto.getRandomValues(bytes)),
    print: onBytes((bytes) => print(bytes.slice())),
    send: onBytes((bytes) => send?.(new TextDecoder().decode(bytes.slice()))),
    await_message: awaitMessage,
    take_message: onBytes((bytes) => bytes.set(messages.shift() ?? [])),
  };
  /** @type {WebAssembly.Instance} */
  const { exports } = await WebAssembly.instantiate(module, { host });
  return exports;
}
