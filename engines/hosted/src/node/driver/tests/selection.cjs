// What the test runners have in common. A run declares every test of its file, and runs at most one.
'use strict';

const { tell } = require('../channel.cjs');
const { onExit, reportError } = require('../exit.cjs');
const { refuse, run } = require('../report.cjs');

const SEPARATOR = ' > ';

/** How long a runner gets to report a failure, if what the test left behind keeps the process alive. */
const GRACE_MS = 1000;

// A test may replace them with fake ones.
const { setImmediate, setTimeout } = globalThis;

/** @type {Set<string>} */
const declared = new Set();
/** @type {{ error: unknown } | undefined} */
let firstError;
let hasFailed = false;
/** @type {(() => boolean) | undefined} Set once the runner has come to the test. */
let wasSkipped;

/** Tells the model of a test, and says whether it is the one to run. @param {string[]} path @param {boolean} isSkipped */
function declare(path, isSkipped) {
  const name = path.join(SEPARATOR).toWellFormed();
  if (run.test === null && (isSkipped || !declared.has(name))) tell({ test: { name, is_skipped: isSkipped } });
  if (!isSkipped) declared.add(name);
  return name === run.test;
}

/** The runner has come to the test. @param {() => boolean} isSkipped Whether it has skipped itself by the time of asking. */
function reach(isSkipped) {
  wasSkipped = isSkipped;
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

/** Says more of the end than the runner's status does. A success must not come of running nothing. */
function watchExit() {
  onExit((code) => {
    if (code !== 0 && firstError !== undefined) reportError(firstError.error);
    if (code !== 0 || run.test === null) return;
    if (wasSkipped === undefined) refuse('a test that its runner never comes to, or whose name changes between runs');
    if (wasSkipped()) tell({ test: { name: run.test, is_skipped: true } });
  });
}

module.exports = { declare, fail, isOnTheWay, reach, suspect, watchExit };
