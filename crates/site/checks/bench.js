// Times bench/prolog on the site's WebAssembly and on npm's swipl-wasm, both in this Node.
//
//     node crates/site/checks/bench.js SITE PEER [NAME]...
//
// PEER is a folder in which `npm install swipl-wasm` has been run. Each run has a new process, and its time is
// that of loading the program and running main/0, without the start of the engine. The best of three counts.

import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { moduleOf, runGoals } from './goals.js';

const REPEATS = 3;
const PROGRAMS = resolve(import.meta.dirname, '../../../bench/prolog');
const [site, peer, ...names] = process.argv.slice(2);

/** Each starts an engine, and gives what runs a program on it. */
const SYSTEMS = {
  async knave(print) {
    const module = await moduleOf(site);
    return (text) => runGoals(module, { libraries: [['program', text]], goals: ['consult(library(program))', 'main'] }, print);
  },
  async swipl(print) {
    const start = createRequire(resolve(peer, 'package.json'))('swipl-wasm');
    const { FS, prolog } = await start({ arguments: ['-q', '-O'], print: (line) => print(`${line}\n`) });
    return (text) => {
      FS.writeFile('/program.pl', text);
      prolog.query("consult('/program.pl'), main, flush_output").once();
    };
  },
};

async function timeHere(system, name) {
  let printed = '';
  const run = await SYSTEMS[system]((text) => (printed += Buffer.from(text)));
  const start = performance.now();
  await run(readFileSync(join(PROGRAMS, `${name}.pl`), 'utf8'));
  const seconds = (performance.now() - start) / 1000;
  if (printed !== readFileSync(join(PROGRAMS, `${name}.out`), 'utf8')) throw new Error(`${system} printed for ${name}:\n${printed}`);
  return seconds;
}

function best(system, name) {
  const options = { env: { ...process.env, SYSTEM: system }, encoding: 'utf8' };
  return Math.min(...Array.from({ length: REPEATS }, () => Number(execFileSync(process.execPath, [import.meta.filename, site, peer, name], options))));
}

if (process.env.SYSTEM) {
  console.log(String(await timeHere(process.env.SYSTEM, names[0])));
} else {
  const all = readdirSync(PROGRAMS).filter((file) => file.endsWith('.pl')).map((file) => file.slice(0, -3));
  console.log('| Program | knave (s) | swipl-wasm (s) | Ratio |\n|---|--:|--:|--:|');
  const ratios = (names.length > 0 ? names : all).map((name) => {
    const [ours, theirs] = [best('knave', name), best('swipl', name)];
    console.log(`| ${name} | ${ours.toFixed(2)} | ${theirs.toFixed(2)} | ${(theirs / ours).toFixed(2)} |`);
    return theirs / ours;
  });
  console.log(`| Geometric mean | | | ${(ratios.reduce((all, ratio) => all * ratio) ** (1 / ratios.length)).toFixed(2)} |`);
}
