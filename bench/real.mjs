// The executor on real Node, beside plain runs of the same programs.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';

import { ms } from './measure.mjs';

/** @import { Measure } from './measure.mjs' */

const EXPLORE = ['explore', '--executor', 'real'];
const EXPRESS = JSON.stringify(createRequire(import.meta.url).resolve('express'));

/** The proportional set size of a process and of all below it, in MB. Forks share most of their pages. @param {string} id @returns {number} */
function treeMegabytes(id) {
  try {
    const own = Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))?.[1] ?? 0) / 1024;
    const children = readdirSync(`/proc/${id}/task`).flatMap((task) => readFileSync(`/proc/${id}/task/${task}/children`, 'utf8').split(' '));
    return children.filter(Boolean).reduce((sum, child) => sum + treeMegabytes(child), own);
  } catch {
    // It has just ended.
    return 0;
  }
}

/** @param {import('./measure.mjs').Bench} bench @param {string[]} args */
function peakOfTree(bench, args) {
  const id = String(spawn(bench.binary, args, { cwd: bench.folder, stdio: 'ignore' }).pid);
  let peak = 0;
  // It stays a zombie, with no memory, until this function returns.
  for (let now = treeMegabytes(id); now > 0; now = treeMegabytes(id)) peak = Math.max(peak, now);
  return peak;
}

/** @type {Measure} */
export function schedules(bench) {
  const program = bench.write('app.cjs', `
    const app = require(${EXPRESS})();
    for (let n = 0; n < 6; n++) require('fs').readFile(__filename, () => console.log(app.set('last', n).get('last')));`);
  const args = [...EXPLORE, program, '--jobs', '2', '--timeout', '60'];
  const [own, rerun] = bench.medianTimes(
    () => assert.equal(bench.loopcheck(args)[0].outcomes.length, 720),
    () => bench.run([process.execPath, program]),
  );
  const rate = (720 * rerun) / own;
  const peak = peakOfTree(bench, args);
  return [
    { work: '`explore` on Node, a program that loads express and has 720 orders', measured: `${ms(own)}; a plain run takes ${ms(rerun)}`, result: `${rate.toFixed(0)} schedules a rerun`, target: '20 or more', met: rate >= 20 },
    { work: 'The memory of that search, all its processes together', measured: 'proportional set size', result: `${peak.toFixed(0)} MB`, target: 'under 500 MB', met: peak < 500 },
  ];
}

/** @type {Measure} */
export function tenLines(bench) {
  const program = bench.write('ten.cjs', `
    const { Readable } = require('node:stream');
    setTimeout(() => console.log('timer'));
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('then'));
    (async () => {
      for await (const word of Readable.from(['a', 'b'])) {
        console.log(word);
      }
    })();`);
  const [own, start] = bench.againstNodeStart(() => assert.equal(bench.loopcheck([...EXPLORE, program])[0].outcomes.length, 2));
  return [{
    work: '`explore` on Node, ten lines',
    measured: `${ms(own)}; a start takes ${ms(start)}`,
    result: `${(own / start).toFixed(1)} starts`,
    target: '2 at most',
    met: own <= 2 * start,
  }];
}

/** @type {Measure} */
export function fiftyReads(bench) {
  const program = bench.write('reads.cjs', `
    const reads = Array.from({ length: 50 }, () => require('fs/promises').readFile(__filename));
    Promise.all(reads).then((files) => console.log(files.length));`);
  const [own] = bench.medianTimes(() => assert.equal(bench.loopcheck([...EXPLORE, program])[0].status, 'complete'));
  return [{
    work: '`explore` on Node, `Promise.all` of 50 reads',
    measured: ms(own),
    result: 'complete',
    target: '1 s at most',
    met: own <= 1000,
  }];
}
