// Written by `loopcheck export`. Runs an exported case in a fresh process of the runtime that runs the test.
import assert from 'node:assert';
import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import process from 'node:process';
import { test } from 'node:test';
import { judge } from './verdict.mjs';

/** @import { Case, Run } from './verdict.mjs' */
/** @typedef {Case & { main: string, files: Record<string, string[]> }} NodeCase Each file is a list of lines. */

/** How long a program may take beyond its own waits. Only a test that is failing waits this long. */
const PATIENCE_MS = 60_000;

/** Each run has its own limit, so the runner's is as long as a timer can be. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

const RUNTIME_ARGUMENTS = process.versions.deno ? ['run', '--allow-all', '--quiet', '--unstable-detect-cjs'] : [];

/** @param {NodeCase} testCase */
export function testCase(testCase) {
  test(`${testCase.id}: ${testCase.title}`, { timeout: LONGEST_DELAY_MS }, async (context) => {
    let stderr = '';
    const { verdict, reason } = await judge(testCase, () => {
      const scratch = mkdtempSync(join(tmpdir(), 'loopcheck-'));
      try {
        const run = runIn(scratch, testCase);
        stderr = run.stderr;
        return run;
      } finally {
        rmSync(scratch, { recursive: true, force: true });
      }
    });
    if (verdict === 'fail') assert.fail(`${reason}\nThis runtime follows Node ${process.versions.node}.\n${stderr}`);
    if (verdict === 'inconclusive') context.skip(reason);
  });
}

/** @type {(scratch: string, testCase: NodeCase) => Run & { stderr: string }} */
function runIn(scratch, { main, files, accepted }) {
  // The search for a package's settings stops here, short of any that lie above.
  writeFileSync(join(scratch, 'package.json'), '{}');
  const folder = join(scratch, 'case');
  for (const [name, lines] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), lines.join('\n'));
  }

  // Writes to a full pipe are asynchronous, which would change the order of the program's work.
  const outputs = [join(scratch, 'stdout'), join(scratch, 'stderr')];
  const descriptors = outputs.map((path) => openSync(path, 'a'));
  const start = performance.now();
  const { status, signal, error } = spawnSync(process.execPath, [...RUNTIME_ARGUMENTS, join(folder, main)], {
    cwd: folder,
    env: { ...process.env, TMPDIR: scratch, NO_COLOR: '1', FORCE_COLOR: undefined, NODE_TEST_CONTEXT: undefined },
    stdio: ['ignore', ...descriptors],
    timeout: accepted.waitsMs + PATIENCE_MS,
    killSignal: 'SIGKILL',
  });
  const elapsedMs = performance.now() - start;
  descriptors.forEach((descriptor) => closeSync(descriptor));

  const [stdout, stderr] = outputs.map((path) => readFileSync(path, 'utf8'));
  if (status === null) {
    assert.fail(`The program did not exit (${error?.message ?? signal}), having printed:\n${stdout}${stderr}`);
  }
  const log = stdout.split('\n');
  if (log.at(-1) === '') log.pop();
  return { log, status, elapsedMs, stderr };
}
