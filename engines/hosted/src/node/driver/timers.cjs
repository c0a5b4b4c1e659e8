// Timers. The model keeps the lists and says which timer is due; Node's `processTimers` runs that one.
'use strict';

const { binding, internal } = require('./internals.cjs');
const { newJob } = require('./jobs.cjs');
const { effect, now, rule, sample } = require('./report.cjs');

/** @typedef {{ _idleNext: unknown, _idleTimeout: number, _repeat: number | null, _destroyed: boolean }} Timeout */
/** @typedef {{ job: number, duration: number, isListed: boolean }} Entry */

// The program may replace the global.
const { process } = globalThis;
const { apply } = Reflect;
const lists = internal('internal/linkedlist');
const { Timeout, getTimerCallbacks, kRefed, timerListQueue } = internal('internal/timers');
const { processTimers } = getTimerCallbacks(() => {});
const { timeoutInfo } = binding('timers');

/** @type {WeakMap<Timeout, Entry>} */
const entries = new WeakMap();
/** @type {Map<number, Timeout>} The timers that the loop may still run. */
const waiting = new Map();

/** The list that `processTimers` is shown: always due, and holding only `offered`. */
const dueList = { expiry: -Infinity, msecs: -Infinity };
/** @type {Timeout | null} */
let offered = null;
/** @type {Timeout | null} An interval that has not yet read its next start. */
let restarting = null;
/** A timer that joins a list reads the clock just before, unless it is an interval that rejoins. */
let hasFreshStart = false;
/** Whether the timer that is being set was asked for with no delay. */
let wasGivenZero = false;
/** @type {((timer: object, job: number, duration: number) => void)[]} */
const startListeners = [];

/** @param {unknown} value */
const timerEffect = (value) => effect({ Timer: value });

/** @param {Entry} entry @param {boolean} mayDeleteList */
function leaveList(entry, mayDeleteList) {
  timerEffect({ Remove: { job: entry.job, duration: entry.duration, may_delete_list: mayDeleteList } });
  entry.isListed = false;
}

/** @param {Timeout} timer @param {number} duration */
function joined(timer, duration) {
  let entry = entries.get(timer);
  if (entry === undefined) {
    const [placedBy, noun] = timer._repeat ? ['interval-restart', 'interval'] : ['timer-lists', 'timer'];
    const describe = () => (wasGivenZero ? `the 0 ms ${noun}, raised to 1 ms` : `the ${duration} ms ${noun}`);
    entry = { job: newJob(placedBy, describe), duration, isListed: false };
    entries.set(timer, entry);
  } else if (entry.isListed) {
    rule('timer-handles');
    leaveList(entry, false);
  }
  Object.assign(entry, { duration, isListed: true });
  waiting.set(entry.job, timer);
  timerEffect({ [hasFreshStart ? 'Insert' : 'Reinsert']: { job: entry.job, duration } });
  hasFreshStart = false;
  for (const listener of startListeners) listener(timer, entry.job, duration);
}

/** @param {Timeout} timer */
function cleared(timer) {
  const entry = entries.get(timer);
  if (entry === undefined) return;
  rule('timer-handles');
  leaveList(entry, Reflect.get(timer, kRefed));
  timerEffect({ Cancel: entry.job });
  waiting.delete(entry.job);
}

/** @param {number} job */
function fire(job) {
  const timer = /** @type {Timeout} */ (waiting.get(job));
  waiting.delete(job);
  /** @type {Entry} */ (entries.get(timer)).isListed = false;
  offered = timer;
  restarting = timer._repeat && Reflect.get(timer, '_onTimeout') ? timer : null;
  processTimers.call(process, now());
}

function install() {
  const { append, remove } = lists;
  lists.append = (/** @type {{ msecs: number }} */ list, /** @type {Timeout} */ timer) => {
    append(list, timer);
    joined(timer, list.msecs);
  };
  lists.remove = (/** @type {Timeout} */ timer) => {
    remove(timer);
    if (timer === offered) offered = null;
    else cleared(timer);
  };
  lists.peek = () => offered;
  timerListQueue.peek = () => (offered === null ? undefined : dueList);
  Object.assign(binding('timers'), {
    scheduleTimer() {},
    getLibuvNow() {
      if (restarting === null) hasFreshStart = true;
      else timerEffect('Restart');
      restarting = null;
      return now();
    },
  });
  const toNumber = Timeout.prototype[Symbol.toPrimitive];
  Timeout.prototype[Symbol.toPrimitive] = function () {
    sample('incidental');
    return toNumber.call(this);
  };
}

/** Notices a delay of 0, of which a `Timeout` keeps no sign. Only a recording needs that. */
function watchDelays() {
  /** @type {ProxyHandler<Function>} */
  const watching = {
    apply(set, self, args) {
      wasGivenZero = args[1] === undefined || args[1] === 0;
      try {
        return apply(set, self, args);
      } finally {
        wasGivenZero = false;
      }
    },
  };
  const timers = internal('timers');
  for (const name of ['setTimeout', 'setInterval']) {
    timers[name] = new Proxy(timers[name], watching);
    Reflect.set(globalThis, name, timers[name]);
  }
}

/** Calls `listener` whenever a timer joins a list. @param {(typeof startListeners)[number]} listener */
function onStart(listener) {
  startListeners.push(listener);
}

module.exports = { anyReferenced: () => timeoutInfo[0] > 0, fire, install, onStart, watchDelays };
