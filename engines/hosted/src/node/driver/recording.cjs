// The notes from which the model explains a schedule. They are taken only in a detailed run.
'use strict';

const { flush, tell } = require('./channel.cjs');
const { binding, internal } = require('./internals.cjs');
const { run } = require('./report.cjs');
const { currentFrames, fileOf, framesWithDriver, isDrivers, isPrograms, locate } = require('./stack.cjs');

const { getPromiseDetails, constants: { kPending } } = binding('util');
/** What lies between the code that makes a promise and this file's hook. */
const HOOK_FILES = new Set([__filename, 'node:internal/promise_hooks', 'node:internal/async_hooks']);
/** Node's own frames count towards this too. */
const MOST_FRAMES = 80;

/** @type {WeakMap<object, number>} The number of each tick or promise reaction that is shown. */
const serials = new WeakMap();
/** @type {WeakMap<object, object[]>} The reactions that wait for each promise. */
const reactions = new WeakMap();
/**
 * Promises with reactions that were resolved since the last note, and where. V8 tells of that just before it happens.
 * @type {{ promise: object, position: ReturnType<typeof position> }[]}
 */
let resolved = [];
let lastSerial = 0;
/** @type {WeakMap<object, import('./stack.cjs').Location | null>} The place in the program that led to each tick. */
const origins = new WeakMap();
/** @type {import('./stack.cjs').Location | null} That of the running tick. */
let origin = null;

/** The innermost place in the program, and the names of its functions on the stack, outermost first. */
function position() {
  const frames = framesWithDriver(MOST_FRAMES).filter((frame) => !frame.isAsync());
  const stack = frames.filter(isPrograms).map((frame) => frame.getFunctionName() ?? '').reverse();
  return { at: locate(frames), stack, isPartial: frames.length === MOST_FRAMES };
}

/** @param {object} promise */
const isSettled = (promise) => getPromiseDetails(promise)[0] !== kPending;

/** Tells of the reactions that have been queued since the last note. */
function noteReactions() {
  for (const { promise, position } of resolved.filter(({ promise }) => isSettled(promise))) {
    for (const reaction of reactions.get(promise) ?? []) {
      if (serials.has(reaction)) tell({ note: { queued: { serial: serials.get(reaction), position } } });
    }
    reactions.delete(promise);
  }
  resolved = [];
}

/** @param {unknown} value A `Note` of `protocol.rs`. */
function note(value) {
  noteReactions();
  tell({ note: value });
  // The model needs it even if the callback never returns.
  flush();
}

/** Describes a callback of the loop's. @param {number} job @param {string} rule @param {() => string} noun @param {boolean} isQueued */
function jobMade(job, rule, noun, isQueued) {
  if (!run.isDetailed) return;
  const here = position();
  note({ job: { job, rule, noun: noun(), isQueued, position: { ...here, at: here.at ?? origin } } });
}

function jobStarted() {
  origin = null;
}

/** Says that `process` emits an event within the command. @param {string} rule @param {string} event */
function announce(rule, event) {
  if (run.isDetailed) note({ announce: { rule, noun: `the \`${event}\` event`, position: position() } });
}

/** Says that nothing has handled an error. @param {() => unknown} describe Gives a `Thrown`. @param {boolean} isRejection */
function threw(describe, isRejection) {
  if (!run.isDetailed) return;
  try {
    note({ threw: { error: describe(), isRejection, position: position() } });
  } catch {
    // A getter of the error's may throw, which must not change the run.
  }
}

/** Says what the next choice is between. @param {number | null} own @param {number[]} rivals */
function racing(own, rivals) {
  if (run.isDetailed) note({ race: { own, rivals, position: position() } });
}

/** Says where the next lines are printed. */
function printing() {
  if (run.isDetailed) note({ printing: position() });
}

/** @param {object} microtask @param {string} rule @param {string} noun @param {NodeJS.CallSite[]} frames */
function describe(microtask, rule, noun, frames, isOwn = false) {
  lastSerial++;
  serials.set(microtask, lastSerial);
  note({ microtask: { serial: lastSerial, rule, noun, at: locate(frames) ?? origin, isOwn } });
}

/** @param {object} microtask @param {string} rule @param {string} noun @param {string} ownNoun For one that Node queues for its own ends. */
function microtaskQueued(microtask, rule, noun, ownNoun) {
  const frames = currentFrames();
  origins.set(microtask, locate(frames) ?? origin);
  // A tick's innermost frame is `nextTick` itself.
  const isOwn = !frames.slice(0, 2).some(isPrograms);
  describe(microtask, rule, isOwn ? ownNoun : noun, frames, isOwn);
  note({ queued: { serial: lastSerial, position: position() } });
}

/** @param {object} microtask */
function microtaskStarted(microtask) {
  note({ started: { serial: serials.get(microtask) ?? null } });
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
  const waiting = reactions.get(parent) ?? [];
  waiting.push(promise);
  reactions.set(parent, waiting);
  if (isSettled(parent)) resolved.push({ promise: parent, position: position() });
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
  if (reactions.has(promise)) resolved.push({ promise, position: position() });
}

function start() {
  internal('internal/promise_hooks').createHook({
    init: promiseMade,
    settled: promiseResolved,
    before: microtaskStarted,
  });
}

module.exports = { announce, jobMade, jobStarted, microtaskQueued, microtaskStarted, noteReactions, printing, racing, start, threw };
