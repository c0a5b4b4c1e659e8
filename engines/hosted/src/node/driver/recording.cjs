// The notes from which the model explains a schedule. They are taken only in a detailed run.
// Ticks and microtasks that Node queues for its own ends are left out.
'use strict';

const { tell } = require('./channel.cjs');
const { binding, internal } = require('./internals.cjs');
const { run } = require('./report.cjs');
const { currentFrames, fileOf, framesWithDriver, isDrivers, isPrograms, locate } = require('./stack.cjs');

const { getPromiseDetails, constants: { kPending } } = binding('util');
/** What lies between the code that makes a promise and this file's hook. */
const HOOK_FILES = new Set([__filename, 'node:internal/promise_hooks', 'node:internal/async_hooks']);

/** @type {WeakMap<object, number>} The number of each tick or promise reaction that is shown. */
const serials = new WeakMap();
/** @type {WeakMap<object, object[]>} The reactions that wait for each promise. */
const reactions = new WeakMap();
/** @type {object[]} Promises that were resolved since the last note. V8 tells of that just before it happens. */
let resolved = [];
let lastSerial = 0;
/** @type {WeakMap<object, import('./stack.cjs').Location | null>} The place in the program that led to each tick. */
const origins = new WeakMap();
/** @type {import('./stack.cjs').Location | null} That of the running tick. */
let origin = null;

/** The innermost place in the program, and the names of its functions on the stack, outermost first. */
function position(frames = currentFrames()) {
  const own = frames.filter((frame) => isPrograms(frame) && !frame.isAsync());
  return { at: locate(frames), stack: own.map((frame) => frame.getFunctionName() || '(anonymous)').reverse() };
}

/** @param {unknown} value A `Note` of `recorder.rs`. */
function note(value) {
  const settled = resolved.filter((promise) => getPromiseDetails(promise)[0] !== kPending);
  resolved = [];
  for (const promise of settled) {
    for (const reaction of reactions.get(promise) ?? []) {
      if (serials.has(reaction)) tell({ note: { queued: { serial: serials.get(reaction), position: position() } } });
    }
    reactions.delete(promise);
  }
  tell({ note: value });
}

/** Describes a callback of the loop's. @param {number} job @param {string} rule @param {() => string} noun @param {boolean} isQueued */
function jobMade(job, rule, noun, isQueued) {
  if (!run.isDetailed) return;
  const { at, stack } = position();
  note({ job: { job, rule, noun: noun(), isQueued, position: { at: at ?? origin, stack } } });
}

function jobStarted() {
  origin = null;
}

/** Says that something starts within the command. @param {string} rule @param {string} noun */
function announce(rule, noun) {
  if (run.isDetailed) note({ announce: { rule, noun } });
}

/** Says what the next choice is between. @param {number | null} own @param {number[]} rivals */
function racing(own, rivals) {
  if (run.isDetailed) note({ race: { own, at: locate(), rivals } });
}

/** Says where the next lines are printed. */
function printing() {
  if (run.isDetailed) note({ printing: position() });
}

/** @param {object} microtask @param {string} rule @param {string} noun @param {NodeJS.CallSite[]} frames */
function describe(microtask, rule, noun, frames) {
  serials.set(microtask, ++lastSerial);
  note({ microtask: { serial: lastSerial, rule, noun, at: locate(frames) } });
}

/** @param {object} microtask @param {string} rule @param {string} noun */
function microtaskQueued(microtask, rule, noun) {
  const frames = currentFrames();
  origins.set(microtask, locate(frames) ?? origin);
  // A tick's innermost frame is `nextTick` itself.
  if (!frames.slice(0, 2).some(isPrograms)) return;
  describe(microtask, rule, noun, frames);
  note({ queued: { serial: lastSerial, position: position(frames) } });
}

/** @param {object} microtask @param {string} rule */
function microtaskStarted(microtask, rule) {
  note({ started: { serial: serials.get(microtask) ?? null, rule } });
  serials.delete(microtask);
  origin = origins.get(microtask) ?? null;
}

/** @param {object} promise @param {object | undefined} parent */
function promiseMade(promise, parent) {
  if (parent === undefined) return;
  const callers = framesWithDriver().filter((frame) => !HOOK_FILES.has(fileOf(frame)));
  if (isDrivers(callers[0])) return;
  const frames = callers.filter((frame) => !isDrivers(frame));
  const isAwait = isPrograms(frames[0]);
  // `catch` and `finally` call `then`.
  const methods = frames.slice(0, frames.findIndex((frame) => frame.getFileName()));
  if (isAwait) describe(promise, 'await', 'after `await`', frames);
  else if (isPrograms(frames[methods.length])) describe(promise, 'promise-jobs', reactionNoun(methods.at(-1)), frames);
  else return;
  reactions.set(parent, [...(reactions.get(parent) ?? []), promise]);
  resolved.push(parent);
}

/** @param {NodeJS.CallSite | undefined} method */
function reactionNoun(method) {
  const name = method?.getFunctionName() ?? 'then';
  return ['then', 'catch', 'finally'].includes(name) ? `the \`${name}\` callback` : `a step of \`Promise.${name}\``;
}

/** @param {object} promise */
function promiseResolved(promise) {
  // Awaiting a plain value wraps it in a promise, which V8 reports as if it were a reaction.
  serials.delete(promise);
  resolved.push(promise);
}

function start() {
  internal('internal/promise_hooks').createHook({
    init: promiseMade,
    settled: promiseResolved,
    before: (/** @type {object} */ promise) => microtaskStarted(promise, 'promise-jobs'),
  });
}

module.exports = { announce, jobMade, jobStarted, microtaskQueued, microtaskStarted, printing, racing, start };
