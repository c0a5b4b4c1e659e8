// Faults in Node's loop and modules.

/* global fault, halveDelay, replace, settleLate, callLate, deferCall, doNothing, batched, nextMicrotask */

const events = require('node:events');
const fs = require('node:fs');
const promiseTimers = require('node:timers/promises');
const util = require('node:util');

const { nextTick } = process;
const { setImmediate: immediate, setTimeout: timeout } = globalThis;

function prototypeOf(start, clear) {
  const handle = start(() => {});
  clear(handle);
  return Object.getPrototypeOf(handle);
}
const timeouts = () => prototypeOf(setTimeout, clearTimeout);
const immediates = () => prototypeOf(setImmediate, clearImmediate);

/** The process emits `event` through `defer`. */
function emitLate(event, defer) {
  replace(process, 'emit', (emit, name, ...args) => {
    if (name !== event || process.listenerCount(name) === 0) return emit(name, ...args);
    defer(() => emit(name, ...args));
    return true;
  });
}

function settleATurnLate(owner, name) {
  replace(owner, name, (original, ...args) => original(...args).finally(() => new Promise(immediate)));
}

/** Passes every timeout's delay through `change`. */
function changeDelays(change) {
  replace(globalThis, 'setTimeout', (set, callback, delay, ...args) => set(callback, change(delay), ...args));
}

fault('tick-late', 'tick-drain', 'nextTick', () => callLate(process, 'nextTick', nextMicrotask));
fault('tick-as-microtask', 'entry-point', 'nextTick', () => {
  process.nextTick = (callback, ...args) => queueMicrotask(() => callback(...args));
});
fault('nested-tick-waits-for-microtasks', 'tick-drain', 'nextTick', () => {
  let isInTick = false;
  process.nextTick = (callback, ...args) => {
    const run = () => {
      isInTick = true;
      try {
        callback(...args);
      } finally {
        isInTick = false;
      }
    };
    if (isInTick) nextMicrotask(() => nextTick(run));
    else nextTick(run);
  };
});
fault('microtask-as-tick', 'tick-drain', 'queueMicrotask', () => {
  globalThis.queueMicrotask = (callback) => nextTick(callback);
});

fault('timer-a-turn-late', 'loop-phases', 'setTimeout', () => callLate(globalThis, 'setTimeout', immediate));
fault('timer-a-microtask-late', 'timer-drain', 'setTimeout', () => callLate(globalThis, 'setTimeout', nextMicrotask));
fault('zero-timer-early', 'loop-phases', 'setTimeout', () => {
  replace(globalThis, 'setTimeout', (set, callback, delay, ...args) => (delay ? set(callback, delay, ...args) : immediate(callback, ...args)));
});
fault('no-drain-between-timers', 'timer-drain', 'setTimeout', () => {
  const together = batched(timeout);
  replace(globalThis, 'setTimeout', (set, callback, ...rest) => (rest[0] ? set(callback, ...rest) : together(callback)));
});
fault('huge-delay-is-long', 'timer-delay', 'setTimeout', () => changeDelays((delay) => (delay >= 2 ** 31 ? 200 : delay)));
fault('fraction-rounds-up', 'timer-delay', 'setTimeout', () => changeDelays(Math.ceil));
fault('timers-by-deadline', 'timer-lists', 'Date.now', () => {
  const pending = [];
  replace(globalThis, 'setTimeout', (set, callback, delay = 1) => {
    const runEarliest = () => {
      const live = pending.filter((each) => !each.hasRun && each.timer._idleTimeout !== -1);
      const [earliest] = live.sort((a, b) => a.deadline - b.deadline);
      if (earliest) earliest.hasRun = true;
      earliest?.callback();
    };
    const timer = set(runEarliest, delay);
    pending.push({ callback, timer, deadline: Date.now() + delay });
    return timer;
  });
});
fault('clear-timeout-late', 'timer-handles', 'clearTimeout', () => deferCall(globalThis, 'clearTimeout', immediate));
fault('close-does-nothing', 'timer-handles', '.close()', () => doNothing(timeouts(), 'close'));
fault('refresh-does-nothing', 'timer-handles', '.refresh(', () => doNothing(timeouts(), 'refresh'));
fault('ref-does-nothing', 'timer-handles', '.ref(', () => doNothing(timeouts(), 'ref'));
fault('unref-does-nothing', 'timer-handles', '.unref(', () => doNothing(timeouts(), 'unref'));

fault('interval-a-microtask-late', 'interval-restart', 'setInterval', () => callLate(globalThis, 'setInterval', nextMicrotask));
/** Intervals made of timeouts. `round` calls back and sets the next timeout, in an order of its own. */
function chainIntervals(round) {
  globalThis.setInterval = (callback, delay) => {
    const rearm = () => timeout(() => interval.isCleared || round(callback, rearm), delay);
    const interval = rearm();
    return interval;
  };
  globalThis.clearInterval = globalThis.clearTimeout = (timer) => timer && (timer.close().isCleared = true);
}
fault('interval-rearms-early', 'interval-restart', 'clearInterval', () => chainIntervals((call, rearm) => (rearm(), call())));
fault('clear-interval-late', 'interval-restart', 'clearInterval', () => deferCall(globalThis, 'clearInterval', (clear) => timeout(clear, 1)));

fault('immediate-a-turn-late', 'immediates', 'setImmediate', () => callLate(globalThis, 'setImmediate', immediate));
fault('immediate-a-microtask-late', 'immediates', 'setImmediate', () => callLate(globalThis, 'setImmediate', nextMicrotask));
fault('nested-immediate-early', 'immediates', 'setImmediate', () => {
  let isInImmediate = false;
  replace(globalThis, 'setImmediate', (set, callback, ...args) => {
    if (isInImmediate) return nextMicrotask(() => nextTick(callback, ...args));
    return set(() => {
      isInImmediate = true;
      try {
        callback(...args);
      } finally {
        isInImmediate = false;
      }
    });
  });
});
fault('no-drain-between-immediates', 'immediates', 'setImmediate', () => {
  globalThis.setImmediate = batched(immediate);
});
fault('clear-immediate-late', 'immediates', 'clearImmediate', () => deferCall(globalThis, 'clearImmediate', immediate));
fault('immediate-ref-does-nothing', 'timer-handles', '.ref(', () => doNothing(immediates(), 'ref'));
fault('immediate-unref-does-nothing', 'timer-handles', '.unref(', () => doNothing(immediates(), 'unref'));

/** The call answers from a tick, with no trip to the thread pool. */
function skipThreadPool(name) {
  fs[name] = (...args) => {
    const callback = args.pop();
    try {
      nextTick(callback, null, fs[`${name}Sync`](...args));
    } catch (error) {
      nextTick(callback, error);
    }
  };
}
fault('stat-early', 'thread-pool', '.stat(', () => skipThreadPool('stat'));
fault('read-file-early', 'thread-pool', '.readFile(', () => skipThreadPool('readFile'));
fault('write-file-early', 'thread-pool', '.writeFile(', () => skipThreadPool('writeFile'));
fault('stat-late', 'thread-pool', '.stat(', () => callLate(fs, 'stat', immediate));
fault('read-file-late', 'thread-pool', '.readFile(', () => callLate(fs, 'readFile', immediate));
fault('write-file-late', 'thread-pool', '.writeFile(', () => callLate(fs, 'writeFile', immediate));
fault('open-early', 'thread-pool', '.open(', () => skipThreadPool('open'));
fault('read-early', 'thread-pool', 'Buffer.alloc', () => skipThreadPool('read'));
fault('close-early', 'thread-pool', 'fs.close(', () => skipThreadPool('close'));
fault('mkdir-early', 'thread-pool', 'mkdir', () => skipThreadPool('mkdir'));
fault('rename-early', 'thread-pool', 'rename', () => skipThreadPool('rename'));
fault('rmdir-early', 'thread-pool', 'rmdir', () => skipThreadPool('rmdir'));
fault('access-early', 'thread-pool', 'access', () => skipThreadPool('access'));
fault('lstat-early', 'thread-pool', 'lstat', () => skipThreadPool('lstat'));
fault('fstat-early', 'thread-pool', 'fstat', () => skipThreadPool('fstat'));
fault('readdir-early', 'thread-pool', 'readdir', () => skipThreadPool('readdir'));
fault('append-early', 'thread-pool', 'appendFile', () => skipThreadPool('appendFile'));
fault('copy-early', 'thread-pool', 'copyFile', () => skipThreadPool('copyFile'));
fault('unlink-early', 'thread-pool', 'unlink', () => skipThreadPool('unlink'));
fault('rm-early', 'thread-pool', 'unlink', () => skipThreadPool('rm'));
fault('promised-read-early', 'thread-pool', 'promises', () => {
  fs.promises.readFile = async (...args) => fs.readFileSync(...args);
});
fault('promised-stat-late', 'thread-pool', 'promises', () => settleATurnLate(fs.promises, 'stat'));

fault('port-posts-late', 'port-delivery', 'postMessage', () => deferCall(MessagePort.prototype, 'postMessage', immediate));
fault('port-closes-late', 'close-callbacks', '.close()', () => deferCall(MessagePort.prototype, 'close', immediate));
fault('close-event-early', 'close-callbacks', "'close'", () => {
  replace(MessagePort.prototype, 'close', function (close) {
    immediate(() => (this.emit('close'), this.removeAllListeners('close')));
    close();
  });
});
fault('broadcast-posts-late', 'port-delivery', 'BroadcastChannel', () => deferCall(BroadcastChannel.prototype, 'postMessage', immediate));

fault('sleep-late', 'promise-timers', 'timers/promises', () => settleLate(promiseTimers, 'setTimeout'));
fault('promised-immediate-late', 'promise-timers', 'timers/promises', () => settleLate(promiseTimers, 'setImmediate'));
fault('promised-interval-late', 'promise-timers', 'rounds.next', () => {
  replace(promiseTimers, 'setInterval', (start, ...args) => {
    const ticks = start(...args);
    settleLate(ticks, 'next');
    return ticks;
  });
});
fault('scheduler-wait-late', 'promise-timers', 'scheduler.wait', () => settleATurnLate(promiseTimers.scheduler, 'wait'));
fault('scheduler-yield-late', 'promise-timers', 'scheduler.yield', () => settleATurnLate(promiseTimers.scheduler, 'yield'));
fault('scheduler-yield-early', 'promise-timers', 'scheduler.yield', () => {
  promiseTimers.scheduler.yield = () => new Promise(nextTick);
});
fault('sleep-signal-is-free', 'promise-timers', 'signal', () => {
  replace(promiseTimers, 'setTimeout', (sleep, delay, value, options) => {
    if (!options?.signal || options.signal.aborted) return sleep(delay, value, options);
    return new Promise((resolve, reject) => {
      const timer = timeout(resolve, delay, value);
      const error = Object.assign(new Error('The operation was aborted'), { name: 'AbortError', code: 'ABORT_ERR' });
      options.signal.addEventListener('abort', () => (clearTimeout(timer), reject(error)));
    });
  });
});

/** `AbortSignal.timeout`, over a timer of our choice. */
function signalTimeoutBy(start) {
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    start(() => controller.abort(new DOMException('The operation timed out', 'TimeoutError')), delay);
    return controller.signal;
  };
}
fault('signal-timeout-holds-the-loop', 'promise-timers', 'AbortSignal.timeout', () => signalTimeoutBy(timeout));
fault('signal-timeout-late', 'promise-timers', 'AbortSignal.timeout', () =>
  signalTimeoutBy((abort, delay) => timeout(() => immediate(abort), delay).unref()),
);

fault('emit-late', 'event-emitter', '.emit(', () => {
  replace(events.prototype, 'emit', function (emit, ...args) {
    return this === process || this === process.stdout ? emit(...args) : (nextTick(emit, ...args), true);
  });
});
fault('emit-sees-removals', 'event-emitter', '.off(', () => {
  replace(events.prototype, 'emit', function (emit, name, ...args) {
    if (this.listenerCount(name) < 2) return emit(name, ...args);
    for (const listener of this.rawListeners(name)) {
      if (this.rawListeners(name).includes(listener)) listener.apply(this, args);
    }
    return true;
  });
});
fault('prepend-appends', 'event-emitter', 'prependListener', () => {
  events.prototype.prependListener = events.prototype.on;
});
fault('events-once-late', 'event-emitter', 'once(', () => settleLate(events, 'once'));
fault('events-once-early', 'event-emitter', 'once(', () => {
  events.once = (emitter, name) => new Promise((resolve) => emitter.once(name, (...args) => resolve(args)));
});
fault('events-on-late', 'event-emitter', 'of on(', () => {
  replace(events, 'on', (on, ...args) => {
    const iterator = on(...args);
    settleLate(iterator, 'next');
    return iterator;
  });
});
fault('dispatch-late', 'event-target', 'dispatchEvent', () => deferCall(EventTarget.prototype, 'dispatchEvent', nextTick));
fault('listener-error-late', 'event-target', 'throw', () => {
  replace(EventTarget.prototype, 'addEventListener', (add, type, listener, options) => {
    const guarded = (event) => {
      try {
        return listener(event);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    };
    add(type, guarded, options);
  });
});

fault('promisify-late', 'callback-wrappers', 'promisify', () => {
  replace(util, 'promisify', (promisify, original) => {
    const promised = promisify(original);
    return (...args) => promised(...args).then();
  });
});
fault('callbackify-early', 'callback-wrappers', 'callbackify', () => {
  util.callbackify = (original) => (...args) => {
    const callback = args.pop();
    original(...args).then((value) => callback(null, value), callback);
  };
});
fault('callbackify-late', 'callback-wrappers', 'callbackify', () => {
  replace(util, 'callbackify', (callbackify, original) => {
    const wrapper = { call: callbackify(original) };
    callLate(wrapper, 'call', nextTick);
    return wrapper.call;
  });
});

fault('warning-late', 'timer-delay', "'warning'", () => emitLate('warning', nextMicrotask));
fault('uncaught-event-late', 'uncaught-exceptions', 'uncaughtException', () => emitLate('uncaughtException', nextTick));
fault('unhandled-event-late', 'unhandled-rejections', 'unhandledRejection', () => emitLate('unhandledRejection', immediate));
fault('unhandled-events-drain', 'unhandled-rejections', 'unhandledRejection', () => emitLate('unhandledRejection', nextMicrotask));
fault('handled-event-late', 'unhandled-rejections', 'rejectionHandled', () => emitLate('rejectionHandled', immediate));
fault('rejection-is-harmless', 'unhandled-rejections', 'reject', () => process.on('unhandledRejection', () => {}));
fault('before-exit-only-once', 'process-exit', 'beforeExit', () => {
  let times = 0;
  replace(process, 'emit', (emit, name, ...args) => !(name === 'beforeExit' && times++) && emit(name, ...args));
});
fault('before-exit-late', 'process-exit', 'beforeExit', () => emitLate('beforeExit', nextMicrotask));
fault('exit-event-late', 'process-exit', "'exit'", () => emitLate('exit', nextMicrotask));
fault('exit-late', 'process-exit', 'process.exit(', () => deferCall(process, 'exit', nextTick));

fault('timeout-early', 'minimum-delay', 'setTimeout(report', () => halveDelay(globalThis, 'setTimeout', 1));
fault('interval-early', 'minimum-delay', 'round * 97', () => halveDelay(globalThis, 'setInterval', 1));
fault('signal-early', 'minimum-delay', 'timeout(200)', () => halveDelay(AbortSignal, 'timeout', 0));
fault('sleep-early', 'minimum-delay', 'sleep(200)', () => halveDelay(require('timers/promises'), 'setTimeout', 0));
fault('every-early', 'minimum-delay', 'every(200)', () => halveDelay(require('timers/promises'), 'setInterval', 0));
fault('wait-early', 'minimum-delay', 'wait(200)', () => halveDelay(require('timers/promises').scheduler, 'wait', 0));
