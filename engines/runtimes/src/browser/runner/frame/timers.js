/** @import { Run } from '../run.js' */
/** @import { Callback, Tools, Work } from '../types.js' */

/**
 * Counts timers, frame callbacks, idle callbacks and scheduler tasks.
 * @param {Run} run
 * @param {Tools} tools
 */
export function watchTimers(run, { around, listen }) {
  const { apply } = Reflect;
  const globals = /** @type {any} */ (window);
  const evaluate = eval;
  const FRAME_MS = 16;
  const CLAMP_MS = 4;

  /**
   * Follows a function that requests a callback and returns an id.
   * @param {string} name
   * @param {Map<number, Work>} requests
   * @param {(args: any[]) => { delay: number, repeats?: boolean, live?: () => boolean }} describe
   */
  const watchRequests = (name, requests, describe) =>
    around(window, name, (native, self, given) => {
      const [handler, ...rest] = given;
      const isText = typeof handler !== 'function';
      const isTimer = name.startsWith('set');
      if (isText && (given.length === 0 || !isTimer)) return apply(native, self, given);
      const callback = isText ? evaluate.bind(undefined, String(handler)) : handler;
      const { delay, repeats, live } = describe(rest);
      /** @type {Callback} */
      const call = function (...args) {
        if (run.isOver) return;
        if (repeats) work.due = run.now() + Math.max(delay, CLAMP_MS);
        else forget(requests, id);
        run.enterTask();
        apply(callback, this, args);
      };
      const id = apply(native, self, [call, ...rest]);
      /** @type {Work} */
      const work = { due: run.now() + delay, live };
      requests.set(id, work);
      run.pending.add(work);
      return id;
    });

  /**
   * @param {Map<number, Work>} requests
   * @param {number} id
   */
  const forget = (requests, id) => {
    run.pending.delete(requests.get(id) ?? {});
    requests.delete(id);
  };

  /**
   * @param {string} name
   * @param {Map<number, Work>} requests
   */
  const watchCancels = (name, requests) =>
    around(window, name, (native, self, args) => {
      apply(native, self, args);
      forget(requests, args[0] | 0);
      run.enter();
    });

  /** @param {unknown} delay Only a primitive is read, since converting an object is visible to the program. */
  const milliseconds = (delay) => (['number', 'string'].includes(typeof delay) ? Math.max(0, Number(delay) | 0) : 0);

  const [timers, frames, idleCallbacks] = [new Map(), new Map(), new Map()];
  for (const [name, repeats] of Object.entries({ setTimeout: false, setInterval: true })) {
    watchRequests(name, timers, ([delay]) => ({ delay: milliseconds(delay), repeats }));
  }
  watchCancels('clearTimeout', timers);
  watchCancels('clearInterval', timers);

  // Firefox alone goes on with frames in a hidden page.
  const hasFrames = !run.job.hidden || navigator.userAgent.includes('Firefox/');
  watchRequests('requestAnimationFrame', frames, () => ({ delay: FRAME_MS, live: () => hasFrames }));
  watchCancels('cancelAnimationFrame', frames);

  if (Object.getOwnPropertyDescriptor(window, 'requestIdleCallback')?.value) {
    watchRequests('requestIdleCallback', idleCallbacks, () => ({ delay: 1 }));
    watchCancels('cancelIdleCallback', idleCallbacks);
  }

  around(globals.Scheduler?.prototype, 'postTask', (native, self, [callback, ...rest]) => {
    if (typeof callback !== 'function') return apply(native, self, [callback, ...rest]);
    const { delay = 0, signal } = rest[0] ?? {};
    const work = { due: delay > 0 ? run.now() + milliseconds(delay) : undefined, live: () => !signal?.aborted };
    // With a bad receiver or bad options the promise is rejected, and no task is queued.
    const isValid =
      self instanceof globals.Scheduler &&
      (signal === undefined || signal instanceof AbortSignal) &&
      delay >= 0 &&
      /^(user-blocking|user-visible|background|undefined)$/.test(rest[0]?.priority);
    if (isValid) run.pending.add(work);
    const call = () => {
      run.pending.delete(work);
      run.enterTask();
      return callback();
    };
    return apply(native, self, [call, ...rest]);
  });

  around(AbortSignal, 'timeout', (native, self, args) => {
    const signal = apply(native, self, args);
    // Whatever else takes a signal is pending in its own right.
    const work = { due: run.now() + Number(args[0]), live: () => !signal.aborted && run.listensTo.has('abort') };
    run.pending.add(work);
    listen(signal, 'abort', () => {
      const wasPending = run.pending.delete(work);
      if (wasPending) run.enterTask();
    });
    return signal;
  });

  around(window, 'queueMicrotask', (native, self, args) => {
    run.enter();
    apply(native, self, args);
  });
}
