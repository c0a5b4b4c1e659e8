// Ticks and microtasks. Node runs them, and the driver only counts them.
'use strict';

const { binding, internal } = require('./internals.cjs');
const { microtaskQueued, microtaskStarted } = require('./recording.cjs');
const { rule, run, stop } = require('./report.cjs');

/** @type {() => void} What Node does when a callback from C++ returns. */
const runNextTicks = Reflect.get(process, '_tickCallback');
const { runMicrotasks, tickInfo } = binding('task_queue');
const HAS_TICK_SCHEDULED = 0;

let inARow = 0;

/** @param {string} placedBy */
function count(placedBy) {
  rule(placedBy);
  inARow++;
  if (inARow > run.mostMicrotasks) stop({ End: { end: 'starved' } });
}

function drain() {
  inARow = 0;
  runNextTicks();
}

/** The start of a drain, up to where the first tick queued by a microtask would run. */
function runLeadingMicrotasks() {
  inARow = 0;
  if (tickInfo[HAS_TICK_SCHEDULED] === 0) runMicrotasks();
  else runNextTicks();
}

/** Node keeps its queue of ticks private, but shows it to the method that adds one. */
function findTickQueue() {
  const { prototype } = internal('internal/fixed_queue');
  const { push } = prototype;
  /** @type {any} */
  let queue;
  prototype.push = function (/** @type {object} */ tick) {
    queue = this;
    push.call(this, tick);
  };
  process.nextTick(() => {});
  prototype.push = push;
  runNextTicks();
  return queue;
}

/** @param {Function} callback */
function nounOfOwnTick({ name }) {
  return typeof name === 'string' && name !== '' ? `Node's own \`${name}\` tick` : 'a tick inside Node';
}

function watchTicks() {
  const queue = findTickQueue();
  const { push, shift } = queue;
  queue.push = (/** @type {{ callback: Function }} */ tick) => {
    if (run.isDetailed) microtaskQueued(tick, 'tick-drain', 'the `nextTick` callback', nounOfOwnTick(tick.callback));
    push.call(queue, tick);
  };
  queue.shift = () => {
    const tick = shift.call(queue);
    if (tick === null) return null;
    count('tick-drain');
    if (run.isDetailed) microtaskStarted(tick);
    return tick;
  };
}

function watchMicrotasks() {
  internal('internal/promise_hooks').onBefore(() => count('promise-jobs'));
  const original = globalThis.queueMicrotask;
  globalThis.queueMicrotask = function queueMicrotask(callback) {
    count('promise-jobs');
    if (!run.isDetailed || typeof callback !== 'function') return original(callback);
    const announced = () => {
      microtaskStarted(announced);
      callback();
    };
    microtaskQueued(announced, 'promise-jobs', 'the `queueMicrotask` callback', 'a microtask inside Node');
    return original(announced);
  };
}

function install() {
  watchTicks();
  watchMicrotasks();
}

module.exports = { drain, install, runLeadingMicrotasks };
