// A field that survives a reload, and that all tabs show the same.

import { Kept } from '../storage.js';

/**
 * What the field has now stands until something is stored. Gives the way to set it.
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control
 * @param {string} key
 * @param {AbortSignal} lifetime
 * @param {() => unknown} [changed] Called when it is typed in, here or in another tab.
 */
export function keptField(control, key, lifetime, changed) {
  const kept = new Kept(key, control.value, lifetime);
  control.value = kept.value;
  control.addEventListener('input', () => {
    kept.value = control.value;
    changed?.();
  });
  kept.addEventListener('follow', () => {
    control.value = kept.value;
    changed?.();
  });
  return (/** @type {string} */ value) => {
    kept.value = control.value = value;
  };
}
