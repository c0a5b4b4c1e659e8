// Runs Node again and again, two at a time, until a run fails. Prints how many runs and ms that took.
//
//   node bench/rerun.mjs MOST_RUNS ARGUMENT…
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const [most, ...args] = process.argv.slice(2);
const start = performance.now();
const result = { runs: 0, ms: 0, hasFailed: false };
let started = 0;

async function work() {
  while (!result.hasFailed && started < Number(most)) {
    started++;
    const [status] = await once(spawn(process.execPath, args, { stdio: 'ignore' }), 'exit');
    if (result.hasFailed) return;
    result.runs++;
    result.ms = performance.now() - start;
    result.hasFailed = status !== 0;
  }
}

await Promise.all([work(), work()]);
console.log(JSON.stringify(result));
