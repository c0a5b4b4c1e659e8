// Faults in what every host shares. They are tried on Node.

/* global fault, replace, settleLate, callLate, deferCall, batched, nextMicrotask, NativePromise */

const asyncGenerator = Object.getPrototypeOf(async function* () {}).prototype;

fault('then-late', 'promise-jobs', '.then(', () => settleLate(Promise.prototype, 'then'));
fault('catch-late', 'promise-jobs', '.catch(', () => settleLate(Promise.prototype, 'catch'));
fault('resolve-late', 'promise-jobs', 'Promise.resolve', () => settleLate(Promise, 'resolve'));
fault('reject-late', 'promise-jobs', 'Promise.reject', () => settleLate(Promise, 'reject'));
fault('resolve-wraps-a-promise', 'promise-resolution', 'Promise.resolve', () => {
  Promise.resolve = (value) => new Promise((resolve) => resolve(value));
});
/** `new Promise(executor)` runs `change(executor)` instead. */
function changeExecutors(change) {
  globalThis.Promise = new Proxy(Promise, {
    construct: (_, [executor]) => new NativePromise(change(executor)),
    get: (target, key) => (key === 'resolve' ? target.resolve.bind(target) : target[key]),
  });
}
fault('executor-late', 'promise-jobs', 'executor', () => {
  changeExecutors((executor) => (resolve, reject) => nextMicrotask(() => executor(resolve, reject)));
});
fault('adoption-early', 'promise-resolution', 'adopt', () => {
  changeExecutors((executor) => (resolve, reject) => {
    executor((value) => (value instanceof NativePromise ? value.then(resolve, reject) : resolve(value)), reject);
  });
});
fault('with-resolvers-late', 'promise-jobs', 'withResolvers', () => {
  replace(Promise, 'withResolvers', (original) => {
    const { promise, ...settle } = original();
    return { promise: promise.then(), ...settle };
  });
});
fault('try-calls-late', 'promise-jobs', 'Promise.try', () => {
  Promise.try = (callback, ...args) => Promise.resolve().then(() => callback(...args));
});
fault('try-late', 'promise-jobs', 'Promise.try', () => settleLate(Promise, 'try'));

fault('finally-late', 'promise-finally', '.finally(', () => settleLate(Promise.prototype, 'finally'));
fault('finally-early', 'promise-finally', '.finally(', () => {
  replace(Promise.prototype, 'finally', function (original, callback) {
    if (typeof callback !== 'function') return original(callback);
    const after = (pass) => (value) => {
      const result = callback();
      return result instanceof Promise ? result.then(() => pass(value)) : pass(value);
    };
    const rethrow = (error) => {
      throw error;
    };
    return this.then(after((value) => value), after(rethrow));
  });
});

fault('all-late', 'promise-combinators', 'Promise.all(', () => settleLate(Promise, 'all'));
fault('all-settled-late', 'promise-combinators', 'allSettled', () => settleLate(Promise, 'allSettled'));
fault('any-late', 'promise-combinators', 'Promise.any', () => settleLate(Promise, 'any'));
fault('race-late', 'promise-combinators', 'Promise.race', () => settleLate(Promise, 'race'));

/** The combinator settles at once when it needs to wait for no promise. */
function skipPlainValues(name, settle) {
  replace(Promise, name, (original, inputs) => {
    const isPlain = Array.isArray(inputs) && inputs.length > 0 && inputs.every((input) => !input?.then);
    return isPlain ? Promise.resolve(settle(inputs)) : original(inputs);
  });
}
fault('all-early', 'promise-combinators', 'Promise.all(', () => skipPlainValues('all', (values) => values));
fault('all-settled-early', 'promise-combinators', 'allSettled', () =>
  skipPlainValues('allSettled', (values) => values.map((value) => ({ status: 'fulfilled', value }))),
);
fault('any-early', 'promise-combinators', 'Promise.any', () => skipPlainValues('any', (values) => values[0]));
fault('race-early', 'promise-combinators', 'Promise.race', () => skipPlainValues('race', (values) => values[0]));

fault('generator-next-late', 'async-generators', '.next(', () => settleLate(asyncGenerator, 'next'));
fault('generator-return-late', 'async-generators', '.return(', () => settleLate(asyncGenerator, 'return'));
fault('generator-throw-late', 'async-generators', '.throw(', () => settleLate(asyncGenerator, 'throw'));
fault('from-async-late', 'async-iteration', 'fromAsync', () => settleLate(Array, 'fromAsync'));

fault('microtask-late', 'promise-jobs', 'queueMicrotask', () => callLate(globalThis, 'queueMicrotask', queueMicrotask));
fault('microtask-in-own-queue', 'promise-jobs', 'queueMicrotask', () => {
  globalThis.queueMicrotask = batched(queueMicrotask);
});

fault('abort-late', 'abort-signals', '.abort(', () => deferCall(AbortController.prototype, 'abort', nextMicrotask));
fault('dependant-signal-late', 'abort-signals', 'AbortSignal.any', () => {
  replace(AbortSignal, 'any', (original, signals) => {
    const follower = new AbortController();
    const signal = original(signals);
    signal.addEventListener('abort', () => nextMicrotask(() => follower.abort(signal.reason)));
    return signal.aborted ? signal : follower.signal;
  });
});
