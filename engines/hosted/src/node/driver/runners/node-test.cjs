// Makes `node:test` run one test. The others are skipped, and so are the suites that do not hold it.
'use strict';

const { onInternal } = require('../internals.cjs');
const { run } = require('../report.cjs');
const { declare, fail, isOnTheWay, reach, suspect, watchExit } = require('./selection.cjs');

/** A test and the suites and tests around it, outermost first, without the root. @param {any} test @returns {any[]} */
const lineage = (test) => (test.parent ? [...lineage(test.parent), test] : []);

/** Reads the arguments of `test()` and `suite()`, each of which is optional. @param {any[]} args */
function parse(args) {
  const options = args.find((each) => typeof each === 'object' && each !== null) ?? {};
  const names = [args[0], options.name, args.find((each) => typeof each === 'function')?.name];
  return { options, name: names.find((name) => typeof name === 'string' && name !== '') ?? '<anonymous>' };
}

/** @param {any[]} tests Those of one name. */
function stateOf(tests) {
  if (tests.every((test) => test.skipped)) return 'skipped';
  return tests.every((test) => test.endTime !== null) ? 'finished' : 'running';
}

/** @param {any} runner The exports of Node's `test.js`. */
function select({ Suite, Test: { prototype }, kSubtestsFailed }) {
  const { createHook, createSubtest, fail: failTest, run: runTest } = prototype;
  const chosen = new Set();
  let isWatching = false;

  prototype.createSubtest = function (/** @type {any[]} */ ...[Factory, first, second, third, overrides]) {
    if (!isWatching) watchLateErrors();
    isWatching = true;
    // What a test starts by itself is a part of it.
    const isDeclaration = lineage(this).every((outer) => outer instanceof Suite);
    const { name, options } = parse([first, second, third]);
    const path = [...lineage(this).map((outer) => outer.name), name];
    const { skip, todo } = { ...options, ...overrides };
    const isWanted = !isDeclaration || (Factory === Suite ? isOnTheWay(path) : declare(path, Boolean(skip || todo)));
    // As under `node --test`, an `only` on one test does not rule out the others.
    const changes = isWanted ? {} : { skip: true, only: undefined };
    const test = createSubtest.call(this, Factory, first, second, third, { ...overrides, ...changes });
    if (isWanted && isDeclaration && Factory !== Suite) chosen.add(test);
    // From Node 22 on, this leaves it out of the report.
    if (!isWanted) test.filtered = true;
    return test;
  };

  prototype.run = function (/** @type {unknown[]} */ ...args) {
    if (chosen.has(this)) reach(() => stateOf([...chosen]));
    return runTest.apply(this, args);
  };

  prototype.createHook = function (/** @type {string} */ name, /** @type {Function} */ hook, /** @type {unknown} */ options) {
    return createHook.call(this, name, run.test === null ? () => {} : hook, options);
  };

  prototype.fail = function (/** @type {any} */ error) {
    failTest.call(this, error);
    const counts = !this.passed && !this.hookType && !lineage(this).some((each) => each.isTodo);
    if (counts && error?.failureType !== kSubtestsFailed) fail(error?.code === 'ERR_TEST_FAILURE' ? error.cause ?? error : error);
  };
}

/** The runner catches what a test throws after its end, and tells only the message. */
function watchLateErrors() {
  const emit = /** @type {(...args: any[]) => boolean} */ (process.emit);
  process.emit = /** @type {any} */ ((/** @type {any[]} */ ...args) => {
    if (args[0] === 'uncaughtException' || args[0] === 'unhandledRejection') suspect(args[1]);
    return emit.apply(process, args);
  });
}

function install() {
  watchExit();
  onInternal('internal/test_runner/test', select);
}

module.exports = { install };
