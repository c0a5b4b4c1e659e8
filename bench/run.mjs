// Measures loopcheck beside its peers, checks every answer, and prints the ratios.
//
//   node bench/run.mjs [--seed N] [--rounds N] [--binary PATH] [ROW…]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

import * as chromium from './chromium.mjs';
import { Bench } from './measure.mjs';
import * as model from './model.mjs';
import * as peers from './peers.mjs';
import * as races from './races.mjs';
import * as real from './real.mjs';
import * as sockets from './sockets.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: String(Date.now() % 1e6) },
    rounds: { type: 'string', default: '5' },
    binary: { type: 'string' },
  },
});

/** @type {Record<string, import('./measure.mjs').Measure>} */
const measures = { ...peers, ...model, ...sockets, ...real, ...chromium, ...races };
const unknown = positionals.find((name) => !Object.hasOwn(measures, name));
if (unknown !== undefined) refuse(`there is no row \`${unknown}\`; the rows are ${Object.keys(measures).join(', ')}`);
if (!/^\d+$/.test(values.seed)) refuse('--seed takes a whole number');
if (!/^[1-9]\d*$/.test(values.rounds)) refuse('--rounds takes a whole number from 1');

/** @param {string} reason */
function refuse(reason) {
  console.error(`error: ${reason}`);
  process.exit(2);
}

const root = resolve(import.meta.dirname, '..');
if (!values.binary) execFileSync('cargo', ['build', '--release', '--locked', '--package', 'loopcheck'], { cwd: root, stdio: 'inherit' });
const binary = resolve(values.binary ?? join(root, 'target/release/loopcheck'));

const rows = Object.entries(measures).filter(([name]) => positionals.length === 0 || positionals.includes(name));
const scratch = mkdtempSync(join(tmpdir(), 'loopcheck-bench-'));
console.log(`Seed ${values.seed}, median of ${values.rounds}, Node ${process.version}, ${availableParallelism()} × ${cpus()[0].model}\n`);
console.log('| Work | Measured | Result | Target | Met |\n|---|---|---|---|---|');
try {
  for (const [name, measure] of rows) {
    const folder = join(scratch, name);
    mkdirSync(folder);
    for (const { work, measured, result, target, met } of measure(new Bench(binary, folder, Number(values.seed), Number(values.rounds)))) {
      console.log(`| ${work} | ${measured} | ${result} | ${target} | ${met ? 'yes' : 'no'} |`);
    }
  }
} finally {
  rmSync(scratch, { recursive: true });
}
