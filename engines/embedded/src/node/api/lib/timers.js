'use strict';
const host = require('./internals');

/**
 * @param {unknown} delay
 * @param {unknown} value
 * @param {{signal?: AbortSignal, ref?: boolean}} options
 */
exports.setInterval = async function* (delay, value, options = {}) {
  host.reach('promise-timers');
  host.checkTimer(delay, options);
  const { signal } = options;
  const aborted = () => host.abortError(signal?.reason);
  if (signal?.aborted) throw aborted();

  let periodsOwed = 0;
  /** @type {((outcome?: Promise<never>) => void)[]} */
  const sleeper = [];
  const interval = host.setInterval(() => {
    periodsOwed += 1;
    sleeper.pop()?.();
  }, delay);
  if (options.ref === false) interval.unref();
  const cancel = () => {
    host.clearInterval(interval);
    sleeper.pop()?.(Promise.reject(aborted()));
  };
  if (signal) host.onAbort(signal, cancel);
  try {
    while (!signal?.aborted) {
      if (periodsOwed === 0) await new Promise((wake) => sleeper.push(wake));
      while (periodsOwed > 0) {
        yield value;
        periodsOwed -= 1;
      }
    }
    throw aborted();
  } finally {
    host.clearInterval(interval);
    signal?.removeEventListener('abort', cancel);
  }
};
