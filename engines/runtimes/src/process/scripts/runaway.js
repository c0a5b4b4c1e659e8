// Stands ahead of a copy of a program that is taking long, and prints why it never ends, if so.
// It must parse on Node 10, and work wherever there is a `console` and a `setTimeout`.

/* exported loopcheckInstall */

/**
 * @typedef {object} Settings
 * @property {string} mark starts our own lines
 * @property {boolean} trustsCounts whether passing the next two shows anything
 * @property {number} microtasks more than this in a row is starvation
 * @property {number} tasks more than this is endless
 * @property {number} iterations more turns of a loop with no way out than this is a hang
 * @property {number} timeoutMs how long the real run may take
 * @property {boolean} skipsWaits whether nothing outside the program can end it
 */

/** @param {Settings} settings */
function loopcheckInstall(settings) {
  /** @type {any} */
  const host = typeof globalThis === 'object' ? globalThis : global;
  const { setImmediate, setInterval, setTimeout } = host;
  const print = console.log.bind(console);
  const PORT_CHECK_MS = 100;
  /** What a task costs on our clock, so that timers come due beside a busy chain. */
  const TASK_MS = 0.1;

  let clock = 0;
  let skipped = 0;
  let tasks = 0;
  let microtasks = 0;
  let spins = 0;
  let isHalfway = false;
  let hasReported = false;

  /** @param {string} finding */
  function report(finding) {
    if (!hasReported) print(settings.mark + finding);
    hasReported = true;
  }

  function countMicrotask() {
    if (++microtasks > settings.microtasks && settings.trustsCounts) report('starved');
  }

  function countTask() {
    tasks++;
    clock += TASK_MS;
  }

  /**
   * Runs `note` whenever `owner[name]` is called.
   * @param {any} owner
   * @param {string} name
   * @param {() => void} note
   */
  function onCall(owner, name, note) {
    const original = owner && owner[name];
    if (!original) return;
    owner[name] = Object.assign(
      /** @this {unknown} @param {unknown[]} args */
      function (...args) {
        note();
        return original.apply(this, args);
      },
      original,
    );
  }

  /** Counts, from below, by keeping one microtask of our own in the queue while the program adds any. */
  function watchMicrotasks() {
    const resolved = Promise.resolve();
    let isQueued = false;
    function follow() {
      if (isQueued) return;
      isQueued = true;
      resolved.then(() => {
        isQueued = false;
        countMicrotask();
      });
    }
    // Both `then` and `await` read a promise's constructor.
    const NativePromise = Promise;
    Object.defineProperty(Promise.prototype, 'constructor', { get: () => (follow(), NativePromise) });
    onCall(host, 'queueMicrotask', follow);
    if (host.MutationObserver) {
      host.MutationObserver = class extends host.MutationObserver {
        /** @param {Function} callback */
        constructor(callback) {
          super((/** @type {unknown[]} */ ...args) => (follow(), callback(...args)));
        }
      };
    }
    const nextTick = host.process && host.process.nextTick;
    if (nextTick) {
      /** @param {Function} callback @param {unknown[]} args */
      host.process.nextTick = (callback, ...args) => nextTick(() => (countMicrotask(), callback(...args)));
    }
    return follow;
  }

  /** Every reading passes a millisecond, so a busy-wait is over at once. */
  function windClocks() {
    for (const owner of [Date, host.performance].filter(Boolean)) {
      const start = owner.now();
      Object.defineProperty(owner, 'now', { value: () => start + Math.floor(++clock) });
    }
  }

  /** @type {Set<Timer>} */
  const timers = new Set();

  class Timer {
    /** @param {Function} callback @param {unknown} delay @param {boolean} repeats @param {unknown[]} args */
    constructor(callback, delay, repeats, args) {
      this.run = () => callback.apply(this, args);
      this.delay = Number(delay) >= 1 && Number(delay) < 2 ** 31 ? Number(delay) : 1;
      this.repeats = repeats;
      this.isReferenced = true;
      this.isCleared = false;
      this.start = clock;
      this.refresh();
    }
    refresh() {
      this.start = clock;
      timers.delete(this);
      if (!this.isCleared) timers.add(this);
      return this.setReferenced(this.isReferenced);
    }
    close() {
      this.isCleared = true;
      timers.delete(this);
    }
    /** @param {boolean} isReferenced */
    setReferenced(isReferenced) {
      this.isReferenced = isReferenced;
      if (isReferenced && nextTurn) nextTurn.ref();
      return this;
    }
    ref() {
      return this.setReferenced(true);
    }
    unref() {
      return this.setReferenced(false);
    }
    hasRef() {
      return this.isReferenced;
    }
    [Symbol.toPrimitive]() {
      // A timer that is cleared by its number would seem to go on.
      report('unknown');
      return 0;
    }
  }

  function replaceTimers() {
    /** @param {boolean} repeats @returns {(callback: Function, delay: unknown, ...args: unknown[]) => Timer} */
    const setter = (repeats) => (callback, delay, ...args) => new Timer(callback, delay, repeats, args);
    host.setTimeout = Object.assign(setter(false), setTimeout);
    host.setInterval = setter(true);
    /** @param {unknown} timer */
    host.clearTimeout = host.clearInterval = (timer) => timer instanceof Timer && timer.close();
    onCall(host, 'setImmediate', countTask);
    for (const sender of [host.MessagePort, host.BroadcastChannel]) {
      onCall(sender && sender.prototype, 'postMessage', countTask);
    }
    const fs = typeof require === 'function' && require('fs');
    for (const name of ['access', 'open', 'readFile', 'readdir', 'stat']) onCall(fs, name, countTask);
  }

  let tasksAtLastTurn = 0;

  /** Runs the earliest timer if it is due, or if the program has nothing else to do. */
  function runTimer() {
    const isIdle = tasks === tasksAtLastTurn;
    const deadline = (/** @type {Timer} */ timer) => timer.start + timer.delay;
    const pending = [...timers];
    const next = pending.reduce((best, timer) => (deadline(timer) < deadline(best) ? timer : best), pending[0]);
    if (isIdle && pending.some((timer) => timer.isReferenced) && deadline(next) > clock) {
      skipped += deadline(next) - clock;
      clock = deadline(next);
    }
    const isDue = next && deadline(next) <= clock;
    tasksAtLastTurn = isDue ? ++tasks : tasks;
    if (!isDue) return;
    if (next.repeats) next.refresh();
    else timers.delete(next);
    next.run();
  }

  /** A timer that has waited all along may yet end everything. */
  function judgeTasks() {
    const excess = Math.min(tasks / settings.tasks, clock / (2 * settings.timeoutMs));
    // Lines after this mark show that the program never stops printing.
    if (excess > 0.5 && !isHalfway) print(settings.mark + 'halfway');
    isHalfway = isHalfway || excess > 0.5;
    if (excess <= 1) return;
    if (settings.trustsCounts && [...timers].every((timer) => timer.start > clock / 2)) {
      report(skipped > settings.timeoutMs ? 'endless-waits' : 'endless');
    } else if (excess > 4) report('unknown');
  }

  /** @type {{ ref(): unknown, unref(): unknown } | undefined} */
  let nextTurn;

  /** Runs once a turn of the loop, which it keeps alive only for the program's timers. */
  function turn() {
    const handle = setImmediate ? setImmediate(turn) : setTimeout(turn, 0);
    nextTurn = handle && handle.unref ? handle : undefined;
    if (nextTurn && ![...timers].some((timer) => timer.isReferenced)) nextTurn.unref();
    microtasks = spins = 0;
    judgeTasks();
    runTimer();
  }

  /** Reports when nothing but ports keeps the process alive, and no message is on its way. */
  function watchPorts() {
    if (!host.process || !host.process.getActiveResourcesInfo) return;
    let tasksAtLastCheck = -1;
    const check = () => {
      /** @type {string[]} */
      const resources = host.process.getActiveResourcesInfo();
      const isQuiet = tasks === tasksAtLastCheck && timers.size === 0;
      const hasOnlyPorts = resources.length > 0 && resources.every((kind) => kind === 'MessagePort');
      if (isQuiet && hasOnlyPorts) report('open-port');
      tasksAtLastCheck = tasks;
    };
    setInterval(check, PORT_CHECK_MS).unref();
  }

  const followMicrotasks = watchMicrotasks();
  windClocks();
  turn();
  if (settings.skipsWaits && nextTurn) {
    watchPorts();
    replaceTimers();
  }
  host.loopcheckProbe = {
    awaiting: (/** @type {unknown} */ operand) => (followMicrotasks(), operand),
    spinning: () => ++spins > settings.iterations && report('hung'),
  };
}
