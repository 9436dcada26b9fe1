// Takes the place of the `knave` command in the transcript tests, through their RUN_UNDER:
//
//     node run.js SITE KNAVE [FLAG]... [-g GOAL]... -t halt FILE
//
// WebAssembly has no files, so FILE, the transcript that a goal names, and what that loads become libraries.

import { readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { moduleOf, runGoals } from './goals.js';

const flag = { type: 'boolean', default: false };
const { values, positionals: [site, , file] } = parseArgs({
  allowPositionals: true,
  options: { 'no-optimise': flag, 'collect-often': flag, q: flag, g: { type: 'string', multiple: true }, t: { type: 'string' } },
});

const libraries = [['script', readFileSync(file, 'utf8')]];
const goals = values.g.map((goal) => goal.replace(/^run_transcript\('(.*?)',/, (_, path) => {
  libraries.push(['transcript', readFileSync(path, 'utf8').replace(/'(\.\.\/peers\/(\w+))'/g, (_, peer, name) => {
    libraries.push([name, readFileSync(join(path, '..', `${peer}.pl`), 'utf8')]);
    return `library(${name})`;
  })]);
  return 'run_transcript(library(transcript),';
}));

process.exitCode = await runGoals(await moduleOf(site), {
  libraries,
  goals: ['consult(library(script))', 'allow_no_system', ...goals],
  unoptimised: values['no-optimise'],
  collect_often: values['collect-often'],
}, (text) => writeSync(1, text));
