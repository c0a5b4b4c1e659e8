// Stands ahead of each list of faults. The test defines `activeFault` ahead of this.

/* global activeFault */
/* exported fault, halveDelay, replace, settleLate, callLate, deferCall, doNothing, batched, nextMicrotask */

const NativePromise = Promise;
const { then } = Promise.prototype;
const resolved = Promise.resolve();

/** Runs `callback` one microtask from now, whatever has been patched. */
const nextMicrotask = (callback) => void then.call(resolved, () => callback());

/**
 * Declares a fault. The test reads these calls, which must start a line:
 * a name, the rule broken, a word that the likeliest cases contain, and the patch.
 */
function fault(name, _rule, _word, apply) {
  if (name === activeFault) apply();
}

/** Replaces a method. `patch` gets the original, bound to its receiver, then the arguments. */
function replace(owner, name, patch) {
  const original = owner[name];
  owner[name] = function (...args) {
    return patch.call(this, original.bind(this), ...args);
  };
  for (const key of Object.getOwnPropertySymbols(original)) owner[name][key] = original[key];
}

/** The method's promise settles one microtask late. */
function settleLate(owner, name) {
  replace(owner, name, (original, ...args) => {
    const promise = original(...args);
    return new NativePromise((resolve, reject) => then.call(promise, resolve, reject));
  });
}

/** The method's callbacks pass through `defer` on their way. */
function callLate(owner, name, defer) {
  const late = (arg) =>
    typeof arg !== 'function'
      ? arg
      : function (...results) {
          defer(() => arg.apply(this, results));
        };
  replace(owner, name, (original, ...args) => original(...args.map(late)));
}

/** The method itself takes effect through `defer`. */
function deferCall(owner, name, defer) {
  replace(owner, name, (original, ...args) => (defer(() => original(...args)), true));
}

function doNothing(owner, name) {
  replace(owner, name, function () {
    return this;
  });
}

/** A `schedule` that runs all waiting callbacks in one go, in the order that `arrange` gives. */
function batched(schedule, arrange = (batch) => batch) {
  const waiting = [];
  return (callback) => {
    if (waiting.push(callback) > 1) return;
    schedule((...args) => arrange(waiting.splice(0)).forEach((each) => each(...args)));
  };
}

/** Halves the delay that the method takes at this position, unless it is as short as races are. */
function halveDelay(owner, name, position) {
  replace(owner, name, (original, ...args) => {
    if (args[position] > 5) args[position] /= 2;
    return original(...args);
  });
}
