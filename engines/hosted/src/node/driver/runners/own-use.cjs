// A test runner times its tests and makes up ids for them. Those are no samples of the program's.
'use strict';

const { run } = require('../report.cjs');
const { currentFrames, fileOf, isPrograms } = require('../stack.cjs');

let isStarting = false;

/** Until a runner has loaded the tests, all that packages do is for its sake. @param {boolean} value */
function setRunnerStarting(value) {
  isStarting = value;
}

/** @param {NodeJS.CallSite | undefined} frame */
const isRunners = (frame) => fileOf(frame).startsWith('node:internal/test_runner/') || fileOf(frame).includes('/node_modules/mocha/');

/** Whether the running code is the runner's, or Node's at the runner's request. @param {NodeJS.CallSite[]} [frames] */
function isForRunner(frames) {
  if (run.runner === null) return false;
  const callers = (frames ?? currentFrames()).filter((frame) => isPrograms(frame) || isRunners(frame));
  return isRunners(callers[0]) || (isStarting && callers.every((frame) => fileOf(frame).includes('/node_modules/')));
}

module.exports = { isForRunner, setRunnerStarting };
