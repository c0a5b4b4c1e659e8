// Immediates. The model keeps the queue; Node's `processImmediate` runs one at a time.
'use strict';

const { binding, internal } = require('./internals.cjs');
const { newJob } = require('./jobs.cjs');
const { effect } = require('./report.cjs');

// The program may replace the global.
const { process } = globalThis;
const { getTimerCallbacks, immediateInfoFields: { kRefCount }, immediateQueue } = internal('internal/timers');
const { processImmediate } = getTimerCallbacks(() => {});
const { immediateInfo } = binding('timers');

/** @type {WeakMap<object, number>} */
const jobs = new WeakMap();
/** @type {Map<number, object>} */
const waiting = new Map();

/** @param {number} job */
function fire(job) {
  immediateQueue.head = immediateQueue.tail = waiting.get(job);
  waiting.delete(job);
  processImmediate.call(process);
}

function install() {
  immediateQueue.append = (/** @type {object} */ immediate) => {
    const job = newJob('immediates', () => 'the immediate');
    jobs.set(immediate, job);
    waiting.set(job, immediate);
    effect({ QueueImmediate: job });
  };
  immediateQueue.remove = (/** @type {object} */ immediate) => {
    const job = jobs.get(immediate);
    if (job !== undefined && waiting.delete(job)) effect({ ClearImmediate: job });
  };
}

module.exports = { anyReferenced: () => immediateInfo[kRefCount] > 0, fire, install };
