// Running commands, and timing them side by side.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** @typedef {{work: string, measured: string, result: string, target: string, met: boolean}} Row */
/** @typedef {(bench: Bench) => Row[]} Measure */

/** For every process that is timed. Extra certificates alone double the time that Node takes to start. */
export const PLAIN_ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };

export class Bench {
  /** @param {string} binary @param {string} folder @param {number} seed @param {number} rounds */
  constructor(binary, folder, seed, rounds) {
    this.binary = binary;
    this.folder = folder;
    this.seed = seed;
    this.rounds = rounds;
    this.state = seed + 1;
  }

  /** A seeded whole number below `bound`, from the MINSTD generator. @param {number} bound */
  random(bound) {
    this.state = (this.state * 48271) % 2147483647;
    return this.state % bound;
  }

  /** @param {string} name @param {string} text */
  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
    return name;
  }

  /** Runs a command that must succeed, and gives its output. @param {string[]} command */
  run([program, ...args], input = '') {
    const { status, stdout, stderr, error } = spawnSync(program, args, {
      cwd: this.folder, env: PLAIN_ENVIRONMENT, input, encoding: 'utf8', maxBuffer: Infinity,
    });
    // `explore` exits with 3 when an answer is partial, which the answer itself says.
    const hasSucceeded = status === 0 || (status === 3 && args.includes('explore'));
    assert.ok(hasSucceeded, `${program} ${args.slice(0, 6).join(' ')}: ${error ?? stderr + stdout.slice(-2000)}`);
    return stdout;
  }

  /** loopcheck's JSON, one value for each line. @param {string[]} args @returns {any[]} */
  loopcheck(args, input = '', wrapper = /** @type {string[]} */ ([])) {
    const output = this.run([...wrapper, this.binary, ...args, '--format', 'json'], input).trim();
    return args[0] === 'explore' ? output.split('\n').map((line) => JSON.parse(line)) : [JSON.parse(output)];
  }

  /** The peak memory, in MB, of loopcheck's largest process. Needs GNU time. @param {string[]} args */
  peakMegabytes(args) {
    this.loopcheck(args, '', ['/usr/bin/time', '--format=%M', '--output=peak']);
    return Number(readFileSync(join(this.folder, 'peak'), 'utf8')) / 1024;
  }

  /** The median time of each, in ms. They take turns, so that a busy spell hits all. @param {(() => unknown)[]} jobs */
  medianTimes(...jobs) {
    const times = jobs.map(() => /** @type {number[]} */ ([]));
    for (let round = 0; round < this.rounds; round++) {
      jobs.forEach((job, at) => {
        const start = performance.now();
        job();
        times[at].push(performance.now() - start);
      });
    }
    return times.map(median);
  }

  /** The time of `job`, and of one start of Node, in ms. @param {() => unknown} job */
  againstNodeStart(job) {
    const starts = 10;
    const program = this.write('start.cjs', "console.log('started');");
    const [own, node] = this.medianTimes(job, () => {
      for (let start = 0; start < starts; start++) this.run([process.execPath, program]);
    });
    return [own, node / starts];
  }
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** @param {number} time */
export const ms = (time) => `${time.toFixed(0)} ms`;

/** @param {{verdict: string}[]} results @param {number} count */
export const assertAllPass = (results, count) => assert.deepEqual(results.map(({ verdict }) => verdict), Array(count).fill('pass'));
