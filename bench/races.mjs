// How soon `check` finds a race, beside rerunning it on real Node until it fails.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { PLAIN_ENVIRONMENT, median, ms } from './measure.mjs';

const FOLDER = join(import.meta.dirname, 'fixtures/races');
const MOST_RERUNS = Number(process.env.RERUNS ?? 1000);
const ENVIRONMENT = { ...PLAIN_ENVIRONMENT, MENDED: undefined };

/** @param {string} program @param {string[]} args */
const run = (program, args) => spawnSync(program, args, { cwd: FOLDER, env: ENVIRONMENT, encoding: 'utf8' });

/** @param {string} file @returns {{ runs: number, ms: number, hasFailed: boolean }} */
function rerun(file) {
  const args = file.includes('.spec.') ? ['node_modules/mocha/bin/_mocha', file] : [file];
  return JSON.parse(run(process.execPath, [join(import.meta.dirname, 'rerun.mjs'), String(MOST_RERUNS), ...args]).stdout);
}

/** @type {import('./measure.mjs').Measure} */
export function races(bench) {
  const files = readdirSync(FOLDER).filter((name) => /\.([cm]js|ts)$/.test(name));
  const results = files.map((file) => {
    const [found] = bench.medianTimes(() => {
      const { status, stdout } = run(bench.binary, ['check', file, '--format', 'json']);
      assert.ok(status === 1 && stdout.includes('"verdict":"flaky"'), `${file}: ${stdout}`);
    });
    const reruns = rerun(file);
    console.error(`${file}: check ${ms(found)}; ${reruns.hasFailed ? 'failed' : 'no failure'} in ${reruns.runs} reruns, ${ms(reruns.ms)}`);
    return { found, reruns };
  });
  const slowest = Math.max(...results.map(({ found }) => found));
  // A race that never shows counts with the time that its reruns took, which understates the ratio.
  const ratio = median(results.map(({ found, reruns }) => reruns.ms / found));
  const unseen = results.filter(({ reruns }) => !reruns.hasFailed).length;
  return [{
    work: `\`check\` on ${files.length} races`,
    measured: `median ${ms(median(results.map(({ found }) => found)))}`,
    result: `the slowest in ${ms(slowest)}`,
    target: '10 s at most',
    met: slowest <= 10_000,
  }, {
    work: 'The same against rerunning on Node, two workers',
    measured: `median ${ms(median(results.map(({ reruns }) => reruns.ms)))}; ${MOST_RERUNS} reruns never show ${unseen}`,
    result: `${ratio.toFixed(1)}× sooner at the median`,
    target: '20× or more',
    met: ratio >= 20,
  }];
}
