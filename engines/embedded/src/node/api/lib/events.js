'use strict';
const host = require('./internals');

/** Listeners on an emitter or an event target, which can all be taken off again. */
class Subscription {
  /** @param {any} source @param {object} options */
  constructor(source, options) {
    host.reach('event-emitter');
    this.source = source;
    this.isEmitter = typeof source.on === 'function';
    if (!this.isEmitter && typeof source.addEventListener !== 'function') throw host.wrongType();
    this.signal = host.signalOf(options);
    if (this.signal && this.signal.aborted) throw host.abortError(this.signal.reason);
    /** @type {(() => void)[]} */
    this.undo = [];
  }

  /** @param {unknown} name @param {Function} listener @param {boolean} once */
  listen(name, listener, once) {
    const { source, isEmitter } = this;
    if (isEmitter) source[once ? 'once' : 'on'](name, listener);
    else source.addEventListener(name, listener, { once });
    this.undo.push(() => source[isEmitter ? 'removeListener' : 'removeEventListener'](name, listener));
  }

  /** @param {unknown} name @param {(error: unknown) => void} fail @param {boolean} once */
  listenForFailure(name, fail, once) {
    if (this.isEmitter && name !== 'error') this.listen('error', fail, once);
    const { signal } = this;
    if (!signal) return;
    const abort = () => fail(host.abortError(signal.reason));
    host.onAbort(signal, abort);
    this.undo.push(() => signal.removeEventListener('abort', abort));
  }

  cancel() {
    for (const undo of this.undo.splice(0)) undo();
  }
}

/** @param {unknown} source @param {unknown} name @param {object} options */
function nextEvent(source, name, options = {}) {
  const subscription = new Subscription(source, options);
  return new Promise((resolve, reject) => {
    /** @param {(value: any) => void} settle @param {unknown} value */
    const finish = (settle, value) => {
      subscription.cancel();
      settle(value);
    };
    subscription.listen(name, (/** @type {unknown[]} */ ...args) => finish(resolve, args), true);
    subscription.listenForFailure(name, (error) => finish(reject, error), true);
  });
}

// Since Node 12 this is an async function, whose promise adopts the inner one.
/** @type {typeof nextEvent} */
exports.once = 'allSettled' in Promise ? async (...args) => nextEvent(...args) : nextEvent;

/** @param {unknown} source @param {unknown} name @param {object} options */
exports.on = function (source, name, options = {}) {
  if (Object.keys(options).some((option) => option !== 'signal')) host.refuse('`events.on` with options other than `signal`');
  const subscription = new Subscription(source, options);
  const end = () => ({ value: undefined, done: true });
  /** @type {unknown[][]} */
  const unread = [];
  /** @type {{resolve: (result: object) => void, reject: (error: unknown) => void}[]} */
  const readers = [];
  /** @type {unknown[]} */
  const failures = [];
  let open = true;

  const close = () => {
    open = false;
    subscription.cancel();
    for (const reader of readers.splice(0)) reader.resolve(end());
    return Promise.resolve(end());
  };
  const receive = (/** @type {unknown[]} */ ...value) => {
    const reader = readers.shift();
    if (reader) reader.resolve({ value, done: false });
    else unread.push(value);
  };
  const fail = (/** @type {unknown} */ error) => {
    const reader = readers.shift();
    if (reader) reader.reject(error);
    else failures.push(error);
    close();
  };
  subscription.listen(name, receive, false);
  subscription.listenForFailure(name, fail, false);

  return {
    next() {
      if (unread.length > 0) return Promise.resolve({ value: unread.shift(), done: false });
      if (failures.length > 0) return Promise.reject(failures.pop());
      return open ? new Promise((resolve, reject) => readers.push({ resolve, reject })) : close();
    },
    return: close,
    throw: () => host.refuse('`throw()` on the iterator of `events.on`'),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
};

/**
 * Node calls a listener that is an object from an async function, so its exception comes later.
 * @param {any} listener @param {Event} event
 */
exports.handleEvent = async function (listener, event) {
  if (listener.handleEvent) await listener.handleEvent(event);
};
