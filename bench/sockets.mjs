// Requests to an express server, under the model's loop.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

import { ms } from './measure.mjs';

const HOST = ['--host', `node@${Number.parseInt(process.versions.node)}`];
/** Long enough that a missed target still gives a figure. */
const PATIENCE = ['--timeout', '120'];

/** @type {import('./measure.mjs').Measure} */
export function express(bench) {
  symlinkSync(join(import.meta.dirname, 'node_modules'), join(bench.folder, 'node_modules'));
  const source = readFileSync(join(import.meta.dirname, 'fixtures/express.cjs'), 'utf8');
  const [one, two, ten] = [1, 2, 10].map((count) => bench.write(`${count}.cjs`, `const COUNT = ${count};\n${source}`));
  /** @param {string} program @param {number} logs */
  const explore = (program, logs) => () => {
    const [{ status, outcomes }] = bench.loopcheck(['explore', program, ...HOST, ...PATIENCE, '--jobs', '2']);
    assert.deepEqual([status, outcomes.length], ['complete', logs]);
  };
  const realLogs = Array.from({ length: bench.rounds }, () => bench.run([process.execPath, ten]));
  const allows = () => assert.equal(bench.loopcheck(['allows', ten, ...HOST, ...PATIENCE], realLogs.pop())[0].verdict, 'permitted');
  // The server accepts one connection in a turn, so the replies come in the order of serving.
  const times = bench.medianTimes(explore(one, 1), explore(two, 4), allows);
  /** @type {[string, number][]} */
  const targets = [
    ['`explore`, one request to an express server', 2],
    ['`explore`, two concurrent requests', 8],
    ['`allows`, a real log of ten concurrent requests', 2],
  ];
  return targets.map(([work, seconds], at) => {
    const result = `${(times[at] / 1000).toFixed(1)} s`;
    return { work, measured: ms(times[at]), result, target: `${seconds} s at most`, met: times[at] <= 1000 * seconds };
  });
}
