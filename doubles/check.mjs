// Runs the built-in suite on engines of this folder, and fails on anything that their baselines do not excuse.
//
//   node doubles/check.mjs LOOPCHECK [ENGINE…]
//
// A double can race its own start, or a timer that only it has. So a case counts only if it goes
// wrong several times in a row, as it does when a config or a baseline is out of date.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const ENGINES = ['quickjs', 'core-js', 'workerd', 'zone.js', 'fake-timers', 'happy-dom', 'jsdom'];
const RERUNS = 3;
const CONFIG = fileURLToPath(new URL('loopcheck.yaml', import.meta.url));

/** @typedef {{ case: string, verdict: string, reason?: string, observed?: { log: string[] }[] }} Result */

const [loopcheck, ...chosen] = process.argv.slice(2);

/** @type {(engine: string, cases: string[]) => Result[]} With no cases, it runs them all. */
function run(engine, cases) {
  const flags = ['--config', CONFIG, '--engine', engine, '--format', 'json', ...cases.map((id) => `--case=${id}`)];
  const { stdout, error } = spawnSync(loopcheck, ['run', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (!stdout) throw error ?? new Error(`${engine} did not run`);
  return JSON.parse(stdout).results;
}

/** @param {Result} result */
const isWrong = ({ verdict }) => verdict === 'fail' || verdict === 'error';

for (const engine of chosen.length > 0 ? chosen : ENGINES) {
  console.log(engine);
  const results = run(engine, []);
  if (!results.some(({ verdict }) => verdict === 'pass')) throw new Error(`${engine} passed no case`);
  let wrong = results.filter(isWrong);
  for (let reruns = 0; reruns < RERUNS && wrong.length > 0; reruns++) {
    const cases = wrong.map((result) => result.case);
    console.log(`Running again: ${cases.join(', ')}`);
    wrong = run(engine, cases).filter(isWrong);
  }
  for (const { verdict, case: id, reason, observed = [] } of wrong) {
    console.error(`${verdict} on ${engine}: ${id}: ${reason}\n  ${JSON.stringify(observed.map(({ log }) => log))}`);
    process.exitCode = 1;
  }
}
