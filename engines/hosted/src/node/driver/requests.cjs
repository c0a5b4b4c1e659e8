// Requests on the thread pool.
//
// A request takes effect at some moment between its submission and its callback. That moment is left
// open until it matters: when something is about to touch what the request touches, the loop chooses
// which goes first.
'use strict';

const { conflict } = require('./conflicts.cjs');
const { internal } = require('./internals.cjs');
const { newJob } = require('./jobs.cjs');
const { racing } = require('./recording.cjs');
const { choose, effect } = require('./report.cjs');

/** @typedef {import('./conflicts.cjs').Access} Access */

/**
 * @typedef {object} Work
 * @property {() => string} noun Such as "the `readFile` callback".
 * @property {Iterator<void, unknown>} steps Other work may take effect wherever this yields.
 * @property {(error: unknown, value?: any) => void} finish
 * @property {Access[]} [accesses]
 * @property {{ least: number, most: number }} [trips] One, unless stated.
 * @property {boolean} [mayOnlyFailToOpen] Whether it takes its least trips, whatever the file holds.
 * @property {boolean} [isLoaders] Whether the module loader waits for it.
 */

/**
 * @typedef {object} Progress
 * @property {number} job
 * @property {Access[]} accesses
 * @property {import('node:async_hooks').AsyncResource} resource
 * @property {[unknown, unknown?]} [outcome] Its error or null, and its result, once its last step is done.
 * @property {boolean} isOneTrip
 * @property {boolean} mayEndEarly Whether the loop knows that a race may make it fail before its least trips.
 * @property {boolean} isRunning
 * @property {boolean} isDelivered
 * @property {number} madeIn The number of the callback that made it.
 * @property {number} nextStepFrom The number of the first callback in which it can take another step.
 */

/** @typedef {Work & Progress} Request */

/**
 * Requests that one job delivers.
 * @typedef {{ members: Request[], beforeDelivery: (hasFailed: boolean) => void, afterDelivery: () => void }} Group
 */

// The program may replace it.
const { Promise } = globalThis;
const { AsyncResource } = internal('async_hooks');
const ONE_TRIP = { least: 1, most: 1 };
/** The model counts trips in a byte. */
const ANY_NUMBER_OF_TRIPS = 255;

/** @type {Set<Request>} */
const pending = new Set();
/** @type {Map<number, Request>} Those that have a job of their own. */
const byJob = new Map();
/** @type {Request[] | undefined} Set while the module loader runs, up to the start of the program's code. */
let loading;
/** @type {Map<number, Group>} */
const groups = new Map();
/** @type {Request[] | undefined} */
let submitted;
let callbacksStarted = 0;

/** The requests whose work is not over, and whose order against `accesses` matters. @param {Access[]} accesses */
function rivalsOf(accesses) {
  return [...pending].filter((request) => !request.outcome && !request.isRunning && conflict(request.accesses, accesses));
}

/**
 * Lets any requests that race with `accesses` take effect first.
 * @param {Access[]} accesses
 * @param {number | null} job The request that makes them, unless the program does so itself.
 */
function race(accesses, job = null) {
  for (;;) {
    const rivals = rivalsOf(accesses).filter((request) => request.nextStepFrom <= callbacksStarted);
    if (rivals.length === 0) break;
    racing(job, rivals.map((request) => request.job));
    const picked = choose(rivals.length + 1);
    if (picked === 0) break;
    advance(rivals[picked - 1]);
  }
  for (const rival of rivalsOf(accesses)) forgetTrips(rival, accesses);
}

/** A request that loses a race may fail early, or find more to do. @param {Request} request @param {Access[]} winners */
function forgetTrips(request, winners) {
  const mayEndEarly = !request.mayOnlyFailToOpen || winners.some((access) => access.writes && !access.keepsName);
  const isKnown = request.mayEndEarly || (request.trips === undefined && !mayEndEarly);
  if (isKnown || request.isOneTrip) return;
  Object.assign(request, { trips: undefined, mayEndEarly });
  effect({ ForgetTrips: { job: request.job, may_end_early: mayEndEarly } });
}

/** Does one step of a request's work. @param {Request} request */
function advance(request) {
  request.isRunning = true;
  race(request.accesses, request.job);
  try {
    const { done, value } = request.steps.next();
    if (done) request.outcome = [null, value];
  } catch (error) {
    request.outcome = [error];
  }
  request.isRunning = false;
  // A second trip starts only once the callback that made the request is over.
  if (!request.isOneTrip) request.nextStepFrom = request.madeIn + 1;
}

/** @param {Request} request */
function complete(request) {
  while (request.outcome === undefined) advance(request);
  return request.outcome;
}

/** @param {Request} request */
function finish(request) {
  const outcome = complete(request);
  pending.delete(request);
  request.isDelivered = true;
  request.resource.runInAsyncScope(request.finish, undefined, ...outcome);
}

/** @param {Work} work */
function submit(work) {
  const { accesses = [], trips = ONE_TRIP } = work;
  const resource = new AsyncResource('FSREQCALLBACK');
  /** @type {Request} */
  const request = {
    ...work,
    accesses,
    trips,
    resource,
    job: 0,
    isOneTrip: trips.most === 1,
    mayEndEarly: false,
    isRunning: false,
    isDelivered: false,
    madeIn: callbacksStarted,
    nextStepFrom: 0,
  };
  if (loading !== undefined && work.isLoaders) {
    loading.push(request);
    return;
  }
  request.job = newJob('thread-pool', work.noun);
  effect({ Request: [request.job, trips] });
  for (const rival of rivalsOf(accesses)) forgetTrips(request, rival.accesses);
  pending.add(request);
  byJob.set(request.job, request);
  submitted?.push(request);
}

/** Calls `act`, and also gives the requests that it made. @template T @param {() => T} act */
function submittedBy(act) {
  const outer = submitted;
  /** @type {Request[]} */
  const requests = [];
  submitted = requests;
  try {
    return { result: act(), requests };
  } finally {
    submitted = outer;
    outer?.push(...requests);
  }
}

/** Has the last of `members` stand for all. @param {Request[]} members @param {Omit<Group, 'members'>} hooks */
function join(members, hooks) {
  const { job } = members[members.length - 1];
  for (const member of members) {
    byJob.delete(member.job);
    if (member.job !== job) effect({ Withdraw: member.job });
    member.job = job;
  }
  groups.set(job, { members, ...hooks });
}

/**
 * Runs `start`, and then at once each read of the module loader's that follows from it. The order of
 * those reads does not show, and to try them all would multiply the schedules by the size of a package.
 * @param {() => void} start
 * @param {() => void} goOn Lets the loader take in a result.
 * @param {() => void} [beforeRead]
 */
function foldLoading(start, goOn, beforeRead) {
  /** @type {Request[]} */
  const reads = [];
  loading = reads;
  try {
    start();
    goOn();
    for (const read of reads) {
      beforeRead?.();
      finish(read);
      goOn();
    }
  } finally {
    loading = undefined;
  }
}

/** The program's code runs, so the loader's next reads are for another `import()`. */
function endLoading() {
  loading = undefined;
}

/** @param {number} job @param {() => void} runMicrotasks */
function deliver(job, runMicrotasks) {
  const group = groups.get(job);
  if (group !== undefined) {
    groups.delete(job);
    group.beforeDelivery(group.members.map(complete).some(([error]) => error !== null));
    group.members.forEach(finish);
    runMicrotasks();
    group.afterDelivery();
    return;
  }
  const request = /** @type {Request} */ (byJob.get(job));
  byJob.delete(job);
  if (request.isLoaders) foldLoading(() => finish(request), runMicrotasks);
  else finish(request);
}

/** Work of one step. @param {() => unknown} act @returns {Iterator<void, unknown>} */
function atOnce(act) {
  return { next: () => ({ done: true, value: act() }) };
}

/** @param {Omit<Work, 'finish'>} work @returns {Promise<any>} */
function submitForPromise(work) {
  return new Promise((resolve, reject) => {
    submit({ ...work, finish: (error, value) => (error === null ? resolve(value) : reject(error)) });
  });
}

function callbackStarted() {
  callbacksStarted++;
}

module.exports = {
  ANY_NUMBER_OF_TRIPS,
  atOnce,
  callbackStarted,
  deliver,
  endLoading,
  foldLoading,
  hasPending: () => pending.size > 0,
  join,
  race,
  submit,
  submitForPromise,
  submittedBy,
};
