'use strict';
const host = require('./internals');

const custom = Symbol.for('nodejs.util.promisify.custom');

/** @param {unknown} value @returns {asserts value is Function} */
function checkFunction(value) {
  if (typeof value !== 'function') throw host.wrongType();
}

/** Gives a wrapper the `name`, `length` and other members of a function. @param {Function} original @param {Function} wrapper */
function withMembersOf(original, wrapper) {
  Object.setPrototypeOf(wrapper, Object.getPrototypeOf(original));
  return Object.defineProperties(wrapper, Object.getOwnPropertyDescriptors(original));
}

/** @param {any} original */
exports.promisify = function (original) {
  checkFunction(original);
  host.reach('callback-wrappers');
  /** @this {unknown} @param {unknown[]} args */
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      /** @param {unknown} error @param {unknown} value */
      const settle = (error, value) => (error ? reject(error) : resolve(value));
      original.call(this, ...args, (/** @type {unknown} */ error, /** @type {unknown} */ value) => void settle(error, value));
    });
  }
  const result = Reflect.get(original, custom) || withMembersOf(original, promisified);
  return Object.defineProperty(result, custom, { value: result, configurable: true });
};

/** @param {any} original */
exports.callbackify = function (original) {
  checkFunction(original);
  host.reach('callback-wrappers');
  /** @this {unknown} @param {unknown[]} args */
  function callbackified(...args) {
    const callback = args.pop();
    checkFunction(callback);
    /** @param {unknown[]} outcome */
    const report = (...outcome) => host.nextTick(() => callback.apply(this, outcome));
    /** @param {unknown} reason */
    const falsy = (reason) => Object.assign(new Error('Promise was rejected with falsy value'), { code: 'ERR_FALSY_VALUE_REJECTION', reason });
    original.apply(this, args).then(
      (/** @type {unknown} */ value) => report(null, value),
      (/** @type {unknown} */ reason) => report(reason || falsy(reason)),
    );
  }
  // Node 10 copies the name and the length as they are.
  const members = Object.getOwnPropertyDescriptors(original);
  if ('allSettled' in Promise) {
    members.name.value += 'Callbackified';
    // A host function's `length` is a getter that refuses.
    if ('value' in members.length) members.length.value += 1;
  }
  return Object.defineProperties(callbackified, members);
};

/** @param {Function} child @param {Function} parent */
exports.inherits = function (child, parent) {
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
};
