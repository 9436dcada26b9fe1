// Starts the browser that BROWSER names: `chromium`, or Debian's `firefox-esr`.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

export const isFirefox = process.env.BROWSER === 'firefox-esr';

export function launch() {
  const name = isFirefox ? 'firefox-esr' : 'chromium';
  const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);
  assert.ok(executablePath, `these tests need ${name} on the PATH`);
  // After 1.64, Playwright sends commands that Firefox 153 does not know.
  return isFirefox ? firefox.launch({ executablePath, channel: 'moz-firefox' }) : chromium.launch({ executablePath, args: ['--disable-gpu'] });
}
