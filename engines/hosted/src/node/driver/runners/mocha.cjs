// Runs one test of a file under the project's own mocha, with the project's settings for it.
'use strict';

const { internal } = require('../internals.cjs');
const { refuse, run } = require('../report.cjs');
const { setRunnerStarting } = require('./own-use.cjs');
const { declare, fail, reach, watchExit } = require('./selection.cjs');

const { createRequire } = internal('module');

/** @param {any} test */
function stateOf(test) {
  if (test.isPending()) return 'skipped';
  return test.state === undefined ? 'running' : 'finished';
}

/** @param {any} runner */
function select(runner) {
  /** @type {Set<string>} */
  const titles = new Set();
  // Mocha asks this of every title, and skips the hooks of a suite in which none passes.
  const pattern = Object.assign(/(?:)/, { test: (/** @type {string} */ title) => titles.has(title) });
  runner.grep(pattern);
  // By then, it has dropped the tests that an `only` rules out.
  runner.once('start', () => {
    runner.suite.eachTest((/** @type {any} */ test) => {
      if (test.file === run.entry && declare(test.titlePath(), Boolean(test.isPending()))) titles.add(test.fullTitle());
    });
    runner.grep(pattern);
  });
  for (const event of ['test', 'pending']) runner.on(event, (/** @type {any} */ test) => reach(() => stateOf(test)));
  runner.on('fail', (/** @type {unknown} */ _test, /** @type {unknown} */ error) => fail(error));
}

/** Makes the process look like mocha's command, and gives that command's file. */
function prepare() {
  const requireThere = createRequire(run.entry);
  let command;
  try {
    command = requireThere.resolve('mocha/bin/_mocha');
  } catch {
    refuse('mocha, where it is not installed');
  }
  watchExit();
  setRunnerStarting(true);
  const { prototype: mocha, Runner: { prototype: runner } } = requireThere('mocha');
  const { run: runFiles } = mocha;
  const { run: runTests } = runner;
  mocha.run = function (/** @type {unknown[]} */ ...args) {
    setRunnerStarting(false);
    return runFiles.apply(this, args);
  };
  runner.run = function (/** @type {unknown[]} */ ...args) {
    select(this);
    return runTests.apply(this, args);
  };
  process.argv.splice(1, 1, command, run.entry, '--no-parallel', '--no-watch', '--no-fail-zero');
  return command;
}

module.exports = { prepare };
