// `scheduler.postTask`, `scheduler.yield` and `requestIdleCallback`.
//
// A continuation inherits from its task across any `await`, which only the browser can follow. So
// each callback runs in a real scheduler task whose signal is aborted, with what is to be inherited
// as the reason. The real `yield` then rejects with that.

import { aroundMethod, listen, outcomeOf } from './natives.js';
import { enforcedDelay } from './signals.js';

/** @import { Outcome, Page } from './types.js' */

/** What `yield` inherits. Without a priority of its own, it follows its signal's. @typedef {{ signal?: any, priority?: string }} State */

/** @type {Record<string, string>} */
const PRIORITIES = { 'background': 'Background', 'user-visible': 'UserVisible', 'user-blocking': 'UserBlocking' };
const IDLE_PERIOD_MS = 50;

/** @param {Page} page */
export function holdScheduler({ run, errors, signals, listeners }) {
  const { view } = run;
  const { postTask, yield: realYield } = Object.getPrototypeOf(scheduler);
  const framesScheduler = view.scheduler;
  /** That of the callback on the stack. @type {State | undefined} */
  let running;
  /** The jobs whose priority is their signal's. @type {Map<TaskSignal, number[]>} */
  const followers = new Map();

  /**
   * @param {State} state
   * @param {() => void} steps
   */
  const runWith = async (state, steps) => {
    const marker = new AbortController();
    const task = () => {
      marker.abort(state);
      running = state;
      steps();
      running = undefined;
    };
    outcomeOf(postTask.call(framesScheduler, task, { signal: marker.signal }));
    await run.endTask();
  };

  /** @param {TaskSignal} signal */
  const followersOf = (signal) => {
    if (!followers.has(signal)) {
      followers.set(signal, []);
      listen(signal, 'prioritychange', () => {
        const waiting = followers.get(signal)?.filter((job) => run.jobs.has(job)) ?? [];
        for (const job of waiting) run.effect({ SetPriority: [job, PRIORITIES[signal.priority]] });
      });
    }
    return followers.get(signal) ?? [];
  };
  listeners.watchers.push((target, type) => type === 'prioritychange' && followersOf(target));

  /** @param {State} state */
  const priorityOf = ({ signal, priority }) => priority ?? (signal instanceof view.TaskSignal ? signal.priority : 'user-visible');

  /**
   * Lets a job follow the signal of `state`.
   * @param {number} job
   * @param {State} state
   * @param {(outcome: Outcome) => void} settle
   */
  const follow = (job, { signal, priority }, settle) => {
    /** @param {unknown} error */
    const abort = (error) => {
      run.cancel(job);
      settle({ error });
    };
    if (signal?.aborted) return abort(signal.reason);
    if (!priority && signal instanceof view.TaskSignal) followersOf(signal).push(job);
    return signals.onAbort(signal, abort);
  };

  /**
   * @param {State} state
   * @param {number | undefined} delay There is none for a continuation.
   * @param {() => unknown} steps
   */
  const post = (state, delay, steps) => {
    const name = priorityOf(state);
    const task = { priority: PRIORITIES[name], is_continuation: delay === undefined, delay: delay ?? 0 };
    const due = run.clock.now + task.delay;
    const noun = `the ${name} ${task.is_continuation ? 'continuation' : 'task'}`;
    return run.hold('scheduler-priority', noun, (job) => ({ PostTask: { job, ...task } }), () => {
      run.clock.advanceTo(due);
      return steps();
    });
  };

  aroundMethod(view.Scheduler.prototype, 'postTask', (native, self, args) => {
    const [callback, options] = args;
    const { delay = 0, priority, signal } = options ?? {};
    const isValid =
      typeof callback === 'function' &&
      delay >= 0 &&
      delay <= Number.MAX_SAFE_INTEGER &&
      (priority === undefined || Object.hasOwn(PRIORITIES, priority)) &&
      (signal === undefined || signal instanceof view.AbortSignal);
    // The browser words the rejection.
    if (!isValid || signal?.aborted) return native.apply(self, args);
    const { promise, settle } = run.newPromise();
    const state = { priority, signal };
    const job = post(state, enforcedDelay(run, delay), async () => {
      /** @type {Outcome} */
      let outcome = { value: undefined };
      await runWith(state, () => (outcome = run.attempt(callback)));
      settle(outcome);
    });
    follow(job, state, settle);
    return promise;
  });

  aroundMethod(view.Scheduler.prototype, 'yield', () => {
    const { promise, settle } = run.newPromise();
    const job = post(running ?? {}, undefined, () => settle({ value: undefined }));
    if (running) {
      follow(job, running, settle);
      return promise;
    }
    /** @param {State} state */
    const inherit = (state) => {
      run.effect({ SetPriority: [job, PRIORITIES[priorityOf(state)]] });
      follow(job, state, settle);
    };
    Promise.prototype.then.call(realYield.call(framesScheduler), undefined, inherit);
    return promise;
  });

  /** By handle, from 1. @type {number[]} */
  const idleJobs = [];
  aroundMethod(view, 'requestIdleCallback', (native, self, [given, options]) => {
    const callback = run.requireCallback(given, 'requestIdleCallback');
    const timeout = options?.timeout >>> 0;
    const due = run.clock.now + timeout;
    const job = run.hold('idle-callbacks', 'the idle callback', (job) => ({ RequestIdle: { job, timeout } }), async (didTimeout) => {
      if (didTimeout) run.clock.advanceTo(due);
      else run.clock.pass([0, 0, IDLE_PERIOD_MS]);
      const end = run.clock.now + (didTimeout ? 0 : run.clock.byPace([IDLE_PERIOD_MS, 0, IDLE_PERIOD_MS / 5]));
      const deadline = Object.create(view.IdleDeadline.prototype, {
        didTimeout: { value: didTimeout },
        timeRemaining: { value: () => Math.max(end - run.readClock(), 0) },
      });
      /** @type {Outcome} */
      let outcome = { value: undefined };
      await runWith({ priority: 'background' }, () => (outcome = run.attempt(() => callback(deadline))));
      if ('error' in outcome) await errors.report(outcome.error);
    });
    return idleJobs.push(job);
  });
  aroundMethod(view, 'cancelIdleCallback', (native, self, [handle]) => run.cancel(idleJobs[(handle >>> 0) - 1]));
}
