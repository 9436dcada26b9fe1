// Takes the place of the `knave` command in the transcript tests, through their RUN_UNDER:
//
//     node run.js SITE KNAVE [FLAG]... [-g GOAL]... -t halt FILE
//
// WebAssembly has no files, so FILE becomes a library, and the transcript that a goal names becomes text.

import { readFileSync, writeSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { moduleOf, runGoals } from './goals.js';

const flag = { type: 'boolean', default: false };
const { values, positionals: [site, , file] } = parseArgs({
  allowPositionals: true,
  options: { 'no-optimise': flag, 'collect-often': flag, q: flag, g: { type: 'string', multiple: true }, t: { type: 'string' } },
});

const libraries = [['script', readFileSync(file, 'utf8')]];

/** The text of a file, in which each file that it names by a relative path has become a library. */
function textOf(path) {
  return readFileSync(path, 'utf8').replace(/^(:- (?:include|ensure_loaded)\((?:\w+:)?)'?([\w./]+)'?\)/gm, (_, start, name) => {
    libraries.push([basename(name), textOf(join(path, '..', `${name}.pl`))]);
    return `${start}library(${basename(name)}))`;
  });
}

const goals = values.g.map((goal) => goal.replace(/^run_transcript\('(.*?)',/, (_, path) =>
  `run_transcript(text('${textOf(path).replace(/[\\']/g, '\\$&').replaceAll('\n', '\\n')}'),`));

process.exitCode = await runGoals(await moduleOf(site), {
  libraries,
  goals: ['consult(library(script))', 'allow_no_system', ...goals],
  unoptimised: values['no-optimise'],
  collect_often: values['collect-often'],
}, (printed) => writeSync(1, printed));
