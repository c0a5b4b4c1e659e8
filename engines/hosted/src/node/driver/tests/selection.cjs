// What the test runners have in common. A run declares every test of its file, and runs at most one.
'use strict';

const { tell } = require('../channel.cjs');
const { onFailedExit, reportError } = require('../exit.cjs');
const { run } = require('../report.cjs');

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

/** Tells the model of a test, and says whether it is the one to run. @param {string[]} path @param {boolean} isSkipped */
function declare(path, isSkipped) {
  const name = path.join(SEPARATOR).toWellFormed();
  if (!isSkipped && declared.has(name)) return name === run.test;
  if (!isSkipped) declared.add(name);
  tell({ test: { name, is_skipped: isSkipped } });
  return name === run.test;
}

/** Whether a suite may hold a test that is to be declared or run. @param {string[]} path */
function isOnTheWay(path) {
  return run.test === null || run.test.startsWith(path.join(SEPARATOR).toWellFormed() + SEPARATOR);
}

/** Keeps an error, which is told if the runner then exits with a failure. @param {unknown} error */
function suspect(error) {
  if (firstError !== undefined) return;
  firstError = { error };
  onFailedExit(() => reportError(firstError?.error));
}

/** The test has failed for certain. @param {unknown} error */
function fail(error) {
  if (hasFailed) return;
  hasFailed = true;
  suspect(error);
  firstError = { error };
  setTimeout(() => {
    process.emit('beforeExit', 1);
    setImmediate(() => process.exit(1));
  }, GRACE_MS).unref();
}

module.exports = { declare, fail, isOnTheWay, suspect };
