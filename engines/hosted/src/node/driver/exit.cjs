// Uncaught exceptions, and the ways that a process ends. Node's JavaScript decides; this is its C++.
'use strict';

const { tell } = require('./channel.cjs');
const { drain } = require('./drain.cjs');
const { binding, internal, major } = require('./internals.cjs');
const { noteHandledException } = require('./joins.cjs');
const { announce, threw } = require('./recording.cjs');
const { effect, refuse, rule, run, stop } = require('./report.cjs');
const { isDriversFault, locateError } = require('./stack.cjs');
const { isMidLine } = require('./stdio.cjs');
const { syntaxErrorOfEntry } = require('./syntax.cjs');

const HANDLER_THREW = 7;
const UNSETTLED_AWAIT = 13;

// The program may replace the global.
const { process } = globalThis;
const { getPromiseDetails, privateSymbols, constants: { kPending } } = binding('util');
const { inspect } = internal('internal/util/inspect');
const { isError } = internal('internal/util');
/** @type {any} */
const node = process;
const { emit } = process;

const exitCode = () => Number(process.exitCode ?? 0) & 0xff;

/** @type {((code: number) => void) | undefined} */
let exitListener;

/** Calls `listener` with the status if the process ends, and not by a crash. @param {(code: number) => void} listener */
function onExit(listener) {
  exitListener = listener;
}

/** @param {number} code @returns {never} */
function exit(code) {
  exitListener?.(code & 0xff);
  return stop({ End: { end: 'exit', code: code & 0xff } });
}

/** A `Thrown` of the model's. @param {any} error */
function describeError(error) {
  const report = typeof error === 'string' ? error : inspect(error, { customInspect: false, depth: 5 });
  const message = isError(error) ? `${error.name}: ${error.message}` : report;
  return { message: message.toWellFormed(), at: locateError(error), report: report.toWellFormed() };
}

/** @param {any} error */
function reportError(error) {
  const thrown = describeError(error);
  if (isDriversFault(error)) stop({ Incomplete: `the model's driver failed: ${thrown.report}` });
  tell({ error: thrown });
}

/** @param {any} error */
function reportFatal(error) {
  exitListener = undefined;
  reportError(error);
  const syntaxError = error?.name === 'SyntaxError' ? syntaxErrorOfEntry() : null;
  if (syntaxError !== null) tell({ syntaxError });
}

/** @param {unknown} error @param {number} code @returns {never} */
function crash(error, code) {
  try {
    reportFatal(error);
  } catch {
    // A getter of the error's may throw, and the process ends all the same.
  }
  exit(code);
}

/** Whether the entry point is an ES module that still waits at a top-level `await`. Node 20 sees to that in JavaScript. */
function isMainUnsettled() {
  const promise = major >= 22 ? Reflect.get(globalThis, privateSymbols.entry_point_promise_private_symbol) : undefined;
  return promise !== undefined && getPromiseDetails(promise)[0] === kPending;
}

/** An exception has left a callback. @param {unknown} error */
function handleUncaught(error) {
  effect('Threw');
  node._fatalException(error, false);
}

/** Whether the process could end now without running or changing anything. */
function endsSilently() {
  const isHeard = run.runner !== null || process.emit !== emit || process.listenerCount('beforeExit') + process.listenerCount('exit') > 0;
  return !isHeard && process.exitCode === undefined && !isMainUnsettled() && !isMidLine();
}

function beforeExit() {
  rule('process-exit');
  process.emit('beforeExit', Number(process.exitCode ?? 0));
}

/** The loop has run out of work. */
function naturalExit() {
  node._exiting = true;
  if (process.exitCode === undefined && isMainUnsettled()) process.exitCode = UNSETTLED_AWAIT;
  try {
    process.emit('exit', Number(process.exitCode ?? 0));
    drain();
  } catch (error) {
    node._fatalException(error, false);
    refuse('handling an exception from an `exit` listener');
  }
  if (exitCode() !== 0) exit(exitCode());
  exitListener?.(0);
  stop({ End: { end: 'idle' } });
}

function install() {
  const handle = node._fatalException;
  node._fatalException = (/** @type {unknown} */ error, /** @type {boolean} */ isRejection) => {
    rule(isRejection ? 'unhandled-rejections' : 'uncaught-exceptions');
    threw(() => describeError(error), isRejection);
    announce('uncaught-exceptions', 'uncaughtException');
    try {
      if (handle(error, isRejection)) {
        noteHandledException();
        return true;
      }
    } catch (second) {
      threw(() => describeError(second), false);
      crash(second, HANDLER_THREW);
    }
    crash(error, Number(process.exitCode ?? 1));
  };
  node.reallyExit = function reallyExit(code = 0) {
    exit(Number(code));
  };
}

module.exports = { beforeExit, endsSilently, handleUncaught, install, naturalExit, onExit, reportError };
