// A reduction: file requests that only one `Promise.all` waits for are delivered together.
//
// Nothing can tell in which order they finish, or when any but the last does, so one job stands for all.
// They must have been made in one callback and take the same trips, so that the job can come whenever
// any of them could. If the program does anything that could tell after all, the driver withdraws the
// reduction, and the model starts the whole search again without it.
'use strict';

const { tell } = require('./channel.cjs');
const { binding, internal, onInternal, replace } = require('./internals.cjs');
const { run, stop } = require('./report.cjs');
const { join, submittedBy } = require('./requests.cjs');

/** @typedef {import('./requests.cjs').Request} Request */

const NativePromise = Promise;
const { getPromiseDetails, constants: { kPending, kRejected } } = binding('util');

/** @type {WeakMap<object, Request>} Promises of `fs.promises` that nothing waits for yet. */
const unwatched = new WeakMap();
/** @type {Set<object>} The promises of joined requests that have not been delivered. */
const joined = new Set();
let isWatching = false;
let hasHandledException = false;

/** @returns {never} */
function withdraw() {
  tell('unjoin');
  return stop({ Incomplete: 'the search is being started again' });
}

/** V8 tells of every `then` and `await`, by the promise that it makes. */
function watchReactions() {
  isWatching = true;
  internal('internal/promise_hooks').onInit((/** @type {object} */ _, /** @type {object} */ parent) => {
    if (joined.has(parent)) withdraw();
    unwatched.delete(parent);
  });
}

/** @param {any} promises `fs.promises`. @param {string} name */
function track(promises, name) {
  const original = promises[name];
  promises[name] = (/** @type {unknown[]} */ ...args) => {
    const { result, requests } = submittedBy(() => original(...args));
    if (run.joinsRequests && requests.length === 1) {
      if (!isWatching) watchReactions();
      unwatched.set(result, requests[0]);
    }
    return result;
  };
  replace(promises[name], 'name', name);
}

/** @param {[object, Request][]} members @param {boolean} mayFail */
function joinGroup(members, mayFail) {
  const promises = members.map(([promise]) => promise);
  for (const promise of promises) joined.add(promise);
  join(members.map(([, request]) => request), {
    // A failure would have shown before the others finished.
    beforeDelivery(hasFailed) {
      if (hasFailed && !mayFail) withdraw();
      for (const promise of promises) joined.delete(promise);
    },
    // So would any further work that a request leads to.
    afterDelivery() {
      const states = promises.map((promise) => getPromiseDetails(promise)[0]);
      if (states.includes(kPending) || (states.includes(kRejected) && !mayFail)) withdraw();
    },
  });
}

/** The unwatched requests that were made in one callback and take the same trips. @param {any[]} promises */
function groupsAmong(promises) {
  /** @type {Map<string, [object, Request][]>} */
  const groups = new Map();
  for (const promise of new Set(promises)) {
    const request = unwatched.get(promise);
    if (request?.trips === undefined || request.isDelivered) continue;
    const key = `${request.madeIn} ${request.trips.least} ${request.trips.most}`;
    const members = groups.get(key) ?? [];
    members.push([promise, request]);
    groups.set(key, members);
  }
  return [...groups.values()].filter((members) => members.length > 1);
}

/** @param {'all' | 'allSettled'} name */
function holdCombinator(name) {
  const original = NativePromise[name];
  replace(NativePromise, name, /** @this {unknown} @param {any} iterable */ function (iterable) {
    const mayJoin = isWatching && !hasHandledException && this === NativePromise && Array.isArray(iterable);
    // The combinator's own `then` makes each promise a watched one, so this comes first.
    const groups = mayJoin ? groupsAmong(iterable) : [];
    const result = Reflect.apply(original, this, [iterable]);
    for (const members of groups) joinGroup(members, name === 'allSettled');
    return result;
  });
  replace(NativePromise[name], 'name', name);
}

/** An exception puts a drain off, so the microtasks of a delivery may not run alone. */
function noteHandledException() {
  if (joined.size > 0) withdraw();
  hasHandledException = true;
}

/** Printing a promise shows whether it is pending. @param {string} text */
function noteOutput(text) {
  if (joined.size > 0 && text.includes('<pending>')) withdraw();
}

function install() {
  onInternal('internal/fs/promises', ({ exports }) => {
    for (const name of Object.keys(exports)) {
      // The others give iterators.
      if (typeof exports[name] === 'function' && name !== 'watch' && name !== 'glob') track(exports, name);
    }
  });
  holdCombinator('all');
  holdCombinator('allSettled');
}

module.exports = { install, noteHandledException, noteOutput };
