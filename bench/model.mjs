// The model's speed, in starts of Node, and how it grows.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { assertAllPass, ms } from './measure.mjs';

/** @import { Measure } from './measure.mjs' */

const HOST = ['--host', 'node@24'];
const EMBEDDED = [...HOST, '--executor', 'embedded'];
const BROWSER = ['--host', 'browser', '--executor', 'embedded'];

const THREE_TURNS = '{ let turns = 0; const id = setInterval(() => { if (++turns === 3) { clearInterval(id); console.log(n); } }, 20); }';

/** @param {number} count */
const racing = (count) => `for (let n = 0; n < ${count}; n++) require('fs').readFile(__filename, () => console.log(n));`;

/** @param {number} count */
const numbers = (count) => Array.from({ length: count }, (_, n) => String(n));

/** @type {Measure} */
export function explore(bench) {
  bench.run([bench.binary, 'fuzz', '--generate', ...HOST, '--seed', String(bench.seed), '--without', 'streams,context,zlib,sockets,http', '--count', '205', '--out', 'programs']);
  const generated = readdirSync(join(bench.folder, 'programs')).map((name) => `programs/${name}`);
  // About one program in 4,000 uses something that the model refuses, which would be quick.
  const modelled = bench.loopcheck(['explore', ...generated, ...EMBEDDED]).filter(({ status }) => status !== 'unsupported');
  const files = modelled.slice(0, 200).map(({ file }) => file);
  let logs = 0;
  const [own, start] = bench.againstNodeStart(() => {
    const answers = bench.loopcheck(['explore', ...files, ...EMBEDDED, '--jobs', '1']);
    assert.deepEqual(answers.map(({ status }) => status), files.map(() => 'complete'));
    logs = answers.flatMap(({ outcomes }) => outcomes).length;
  });
  const rate = (files.length * start) / own;
  const measured = `${ms(own)} for ${logs} logs; a start takes ${ms(start)}`;
  return [{
    work: '`explore`, 200 programs of about eight callbacks, one core',
    measured,
    result: `${rate.toFixed(0)} programs a start`,
    target: '30 or more',
    met: rate >= 30,
  }];
}

/** @type {Measure} */
export function allows(bench) {
  const program = bench.write('racing.cjs', racing(200));
  const left = numbers(200);
  let log = '';
  while (left.length > 0) {
    const [line] = left.splice(bench.random(left.length), 1);
    log += `${line}\n`;
  }
  const [own, start] = bench.againstNodeStart(() => assert.equal(bench.loopcheck(['allows', program, ...EMBEDDED], log)[0].verdict, 'permitted'));
  const starts = own / start;
  return [{
    work: '`allows`, a shuffled order of 200 racing `readFile` callbacks',
    measured: ms(own),
    result: `${starts.toFixed(1)} starts`,
    target: '20 at most',
    met: starts <= 20,
  }];
}

/** @type {Measure} */
export function permutations(bench) {
  const program = bench.write('racing.cjs', racing(7));
  const [own, start] = bench.againstNodeStart(() => {
    const [{ outcomes }] = bench.loopcheck(['explore', program, ...EMBEDDED, '--jobs', '2']);
    assert.equal(new Set(outcomes.map((/** @type {{log: string[]}} */ { log }) => String(log))).size, 5040);
  });
  const rate = (5040 * start) / own;
  return [{
    work: '`explore`, 7 racing callbacks (5,040 logs), two cores',
    measured: ms(own),
    result: `${rate.toFixed(0)} logs a start`,
    target: '100 or more',
    met: rate >= 100,
  }];
}

/** @type {Measure} */
export function growth(bench) {
  /** @param {string} statement @returns {(size: number) => {args: string[], check: (answer: any) => void}} */
  const repeated = (statement, host = EMBEDDED) => (size) => ({
    args: ['explore', bench.write(`${size}.cjs`, `for (let n = 0; n < ${size}; n++) ${statement};`), ...host],
    check: ({ outcomes }) => assert.deepEqual(outcomes.map((/** @type {{log: string[]}} */ { log }) => log), [numbers(size)]),
  });
  /** @type {ReturnType<typeof repeated>} */
  const cases = (size) => {
    for (const n of numbers(size)) bench.write(`${size}/${n}.yaml`, `title: Case ${n}\nsource: setTimeout(console.log, 0, ${n})\nexpect:\n  node: [${n}]\n`);
    return { args: ['run', String(size), '--engine', 'model', '--executor', 'embedded'], check: ({ results }) => assertAllPass(results, size) };
  };
  /** @param {boolean} areCalled @returns {ReturnType<typeof repeated>} */
  const functions = (areCalled) => (size) => {
    const lines = numbers(size).map((n) => `function f${n}() { return ${n}; }${areCalled ? ` f${n}();` : ''}\n`);
    return {
      args: ['explore', bench.write(`${size}.cjs`, `${lines.join('')}console.log(f1());`), ...EMBEDDED],
      check: ({ outcomes }) => assert.deepEqual(outcomes[0].log, ['1']),
    };
  };
  /** @type {[string, number, ReturnType<typeof repeated>][]} */
  const kinds = [
    ['timers', 1000, repeated('setTimeout(console.log, 0, n)')],
    ['timers in a browser', 1000, repeated('setTimeout(console.log, 0, n)', BROWSER)],
    ['timers that each set another', 300, repeated('setTimeout(() => setTimeout(console.log, 20, n), 20)')],
    ['timers of different delays', 300, repeated('setTimeout(console.log, 20 * n, n)')],
    ['timers of falling delay in a browser', 1000, (size) => repeated(`setTimeout(console.log, 20 * (${size - 1} - n), ${size - 1} - n)`, BROWSER)(size)],
    ['intervals of three turns in a browser', 100, repeated(THREE_TURNS, BROWSER)],
    ['immediates', 1000, repeated('setImmediate(console.log, n)')],
    ['log lines', 5000, repeated('console.log(n)')],
    ['top-level functions', 2000, functions(false)],
    ['top-level functions that are all called', 2000, functions(true)],
    ['cases', 300, cases],
  ];
  return kinds.map(([what, size, prepare]) => {
    const jobs = [prepare(size), prepare(10 * size)];
    const [small, large] = bench.medianTimes(...jobs.map(({ args, check }) => () => check(bench.loopcheck(args)[0])));
    const [light, heavy] = jobs.map(({ args }) => bench.peakMegabytes(args));
    const [time, memory] = [large / small, heavy / light];
    return {
      work: `${10 * size} ${what} against ${size}`,
      measured: `${ms(large)} against ${ms(small)}`,
      result: `${time.toFixed(1)}× the time, ${memory.toFixed(1)}× the memory`,
      target: '12× at most',
      met: time <= 12 && memory <= 12,
    };
  });
}

/** @type {Measure} */
export function memory(bench) {
  const args = ['run', '--engine', 'model', '--executor', 'embedded', '--jobs', '2'];
  const [time] = bench.medianTimes(() => bench.loopcheck(args));
  const peak = bench.peakMegabytes(args);
  // The command and its two workers, each taken to be as large as the largest.
  const total = 3 * peak;
  return [{
    work: 'The built-in suite on the model',
    measured: `${ms(time)}; largest of 3 processes ${peak.toFixed(0)} MB`,
    result: `${total.toFixed(0)} MB at most`,
    target: 'under 300 MB',
    met: total < 300,
  }];
}
