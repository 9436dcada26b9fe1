// Starts `knave web` as a user does. KNAVE names another binary than the one `cargo test` builds.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';

const root = resolve(import.meta.dirname, '../../..');
const binary = process.env.KNAVE ? resolve(process.env.KNAVE) : resolve(root, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/knave');

export async function serve(options = [], port = '0') {
  const child = spawn(binary, ['web', '--port', port, '--no-open', ...options], { cwd: tmpdir(), stdio: ['ignore', 'pipe', 'inherit'] });
  const [address] = await once(createInterface(child.stdout), 'line');
  const tasks = `/proc/${child.pid}/task`;
  return {
    address,
    stop: () => child.kill() && once(child, 'exit'),
    workers: () => readdirSync(tasks).flatMap((task) => readFileSync(`${tasks}/${task}/children`, 'utf8').match(/\d+/g) ?? []),
  };
}
