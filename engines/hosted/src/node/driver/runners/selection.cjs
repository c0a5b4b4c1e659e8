// What the test runners have in common. A run declares every test of its file, and runs at most one.
'use strict';

const { tell } = require('../channel.cjs');
const { onExit, reportError } = require('../exit.cjs');
const { refuse, run } = require('../report.cjs');

/** @typedef {'running' | 'finished' | 'skipped'} State */

const SEPARATOR = ' > ';

/** How long a runner gets to report a failure, if what the test left behind keeps the process alive. */
const GRACE_MS = 1000;

const UNFINISHED = 'The test never finishes: nothing that it waits for is left to happen.';

// A test may replace them with fake ones.
const { setImmediate, setTimeout } = globalThis;

/** @type {Set<string>} */
const declared = new Set();
/** @type {{ error: unknown } | undefined} */
let firstError;
let hasFailed = false;
/** @type {(() => State) | undefined} Set once the runner has come to the test. */
let stateOfTest;

/** Tells the model of a test, and says whether it is the one to run. @param {string[]} path @param {boolean} isSkipped */
function declare(path, isSkipped) {
  const name = path.join(SEPARATOR).toWellFormed();
  if (run.test === null && (isSkipped || !declared.has(name))) tell({ test: { name, is_skipped: isSkipped } });
  if (!isSkipped) declared.add(name);
  return name === run.test;
}

/** The runner has come to the test. @param {() => State} state */
function reach(state) {
  stateOfTest = state;
}

/** Whether a suite may hold a test that is to be declared or run. @param {string[]} path */
function isOnTheWay(path) {
  return run.test === null || run.test.startsWith(path.join(SEPARATOR).toWellFormed() + SEPARATOR);
}

/** Keeps an error, which is told if the runner then exits with a failure. @param {unknown} error */
function suspect(error) {
  firstError ??= { error };
}

/** The test has failed for certain. @param {unknown} error */
function fail(error) {
  if (hasFailed) return;
  hasFailed = true;
  firstError = { error };
  setTimeout(() => {
    process.emit('beforeExit', 1);
    setImmediate(() => process.exit(1));
  }, GRACE_MS).unref();
}

function reportUnfinished() {
  tell({ stderr: `${UNFINISHED}\n` });
  reportError(UNFINISHED);
}

/** Says more of the end than the runner's status does. A success must not come of running nothing. */
function watchExit() {
  onExit((code) => {
    const state = stateOfTest?.();
    if (code !== 0 && firstError !== undefined) reportError(firstError.error);
    else if (state === 'running') reportUnfinished();
    else if (state === 'skipped') tell({ test: { name: run.test, is_skipped: true } });
    else if (state === undefined && code === 0 && run.test !== null) refuse('a test that its runner never comes to, or whose name changes between runs');
  });
  // When the loop runs out of work, the `node:test` of Node 24 starts an interval and waits for ever.
  process.once('beforeExit', () => {
    if (stateOfTest?.() === 'running') setTimeout(() => stateOfTest?.() === 'running' && process.exit(1), GRACE_MS).unref();
  });
}

module.exports = { declare, fail, isOnTheWay, reach, suspect, watchExit };
