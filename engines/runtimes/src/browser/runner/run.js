// The state of one run: what was printed, what is still to come, and when it is over.

import { Unprintable, format } from './format.js';
import { hurry } from './hurry.js';
import { moduleWait } from './modules.js';
import { nextFrame, nextTask } from './turns.js';

/** @import { Link } from './link.js' */
/** @import { FrameWindow, Job, Work } from './types.js' */

/** A checkpoint is followed for this many generations of microtasks after the program was last seen in it. */
const QUIET_GENERATIONS = 16;
const MICROTASKS_PER_REPORT = 10_000;
const CLOCK_REPORT_MS = 100;
/** A program may be looping when it has run this many tasks, and for this long: in silence, or in all. */
const SILENT_LOOP = { tasks: 3, ms: 500 };
const ANY_LOOP = { tasks: 10, ms: 1500 };

const resolved = Promise.resolve();

export class Run {
  /** @type {Set<Work>} */
  pending = new Set();
  /**
   * Waits for work that cannot be counted, by name. Each runs once nothing else is pending.
   * @type {Map<string, (done: () => void) => unknown>}
   */
  waits = new Map();
  /** @type {FrameWindow | undefined} */
  view;
  /** The types of event that the program listens to. */
  listensTo = new Set();
  /** The program's workers that it has not terminated. */
  workers = new Set();
  isOver = false;
  isLoaded = false;
  isHurried = false;
  /** How far hurrying has put the program's clock ahead. */
  skewMs = 0;
  lines = 0;
  tasks = 0;
  resizeCallbacks = 0;

  #link;
  #resolveOver = () => {};
  #startedAt = performance.now();
  #silentTasks = 0;
  /** Tasks in a row that did not wait for a time. */
  #chainedTasks = 0;
  #entries = 0;
  #isEnding = false;
  #lastLineAt = performance.now();
  #lastClockReportAt = performance.now();
  /** Generations, or calls of mutation observers within one, since the checkpoint began or a clock was read. */
  #microtasks = 0;
  #hasObserved = false;
  #generation = 0;
  #lastActiveGeneration = -1;

  /**
   * @param {Job} job
   * @param {Link} link
   */
  constructor(job, link) {
    this.job = job;
    this.#link = link;
    /** @type {Promise<void>} */
    this.over = new Promise((resolve) => (this.#resolveOver = resolve));
    this.pending.add({ live: () => !this.isLoaded });
  }

  /** Whether any of the program has run. */
  get hasEntered() {
    return this.#entries > 0;
  }

  /** The clock on which work is due. */
  now() {
    return performance.now() + this.skewMs;
  }

  /** @param {string | object} message */
  send(message) {
    if (!this.isOver && !this.isHurried) this.#link.send(message);
  }

  /**
   * Ends the run with its last message.
   * @param {string | object} message
   */
  finish(message) {
    if (this.isOver) return;
    this.isOver = true;
    this.#link.send(message);
    nextTask().then(this.#resolveOver);
  }

  /**
   * Ends the run as one whose script never gives way to the loop.
   * @param {'hung' | 'starved'} end
   */
  finishStuck(end) {
    // What was printed in a hurry is not in the log.
    this.finish(this.isHurried ? { again: null } : { end });
  }

  /** @param {string} what */
  refuse(what) {
    this.finish({ unsupported: what });
  }

  /** @param {unknown[]} values The arguments of `console.log`. */
  log(values) {
    if (this.isOver) return;
    try {
      this.print(format(values));
    } catch (error) {
      if (!(error instanceof Unprintable)) throw error;
      this.refuse(`printing ${error.message} in a browser`);
    }
  }

  /** @param {string} text */
  print(text) {
    this.lines += text.split('\n').length;
    if (this.isOver || this.isHurried) return;
    this.#silentTasks = 0;
    this.#lastLineAt = performance.now();
    this.#link.print(text);
  }

  /** Notes that the program read a clock: code that does may be waiting for a time, and is not stuck. */
  readClock() {
    this.#microtasks = 0;
    const now = performance.now();
    if (now - this.#lastClockReportAt < CLOCK_REPORT_MS) return;
    this.#lastClockReportAt = now;
    this.send('clock');
  }

  /**
   * Notes that a task of the program's is starting.
   * @param {Work} [work] What was pending for it.
   */
  enterTask(work) {
    this.enter();
    this.tasks += 1;
    this.#silentTasks += 1;
    this.#chainedTasks = work?.due === undefined ? this.#chainedTasks + 1 : 0;
    if (Math.min(this.#chainedTasks, this.#silentTasks) <= this.job.tasks) return;
    this.#chainedTasks = 0;
    // Whatever waits for a time may yet end the chain.
    const mayEnd = !this.job.trustsCounts || this.isHurried || this.#hasWork(({ due }) => due !== undefined);
    if (!mayEnd) this.finish({ end: 'endless' });
  }

  /** Notes that a mutation observer is starting. WebKit calls them in a loop, within one microtask. */
  enterObserver() {
    this.enter();
    if (this.#hasObserved) this.#countMicrotask();
    this.#hasObserved = true;
  }

  /** Notes that the program is running. */
  enter() {
    this.#entries += 1;
    const isFollowing = this.#lastActiveGeneration >= 0;
    this.#lastActiveGeneration = this.#generation;
    if (!isFollowing) resolved.then(this.#followCheckpoint);
  }

  // A microtask of ours runs beside each generation of the program's. The queue is first in, first
  // out, so theirs keep their order.
  #followCheckpoint = () => {
    this.#generation += 1;
    this.#hasObserved = false;
    this.#countMicrotask();
    if (!this.isOver && this.#generation - this.#lastActiveGeneration < QUIET_GENERATIONS) {
      resolved.then(this.#followCheckpoint);
    } else {
      this.#generation = this.#microtasks = 0;
      this.#lastActiveGeneration = -1;
      this.#endIfIdle();
    }
  };

  #countMicrotask() {
    if (!this.job.trustsCounts) return;
    this.#microtasks += 1;
    if (this.#microtasks > this.job.microtasks + QUIET_GENERATIONS) this.finishStuck('starved');
    else if (this.#microtasks % MICROTASKS_PER_REPORT === 0) this.send('counting');
  }

  /** Makes the run wait for two frames before it ends: one to render, one for what that queued. */
  waitForFrames() {
    if (!this.job.hidden) this.waits.set('frames', (done) => nextFrame().then(nextFrame).then(done));
  }

  /** @param {(address: string) => Promise<unknown>} importInFrame */
  waitForModules(importInFrame) {
    const wait = moduleWait(this.job, importInFrame);
    if (wait) this.waits.set('modules', (done) => wait().then(done));
  }

  /** The work that can still call the program. */
  liveWork() {
    return [...this.pending].filter((work) => work.live?.() ?? true);
  }

  /** Called a few times a second during a long run. */
  review() {
    const { hurryAfter, trustsCounts } = this.job;
    /** @type {(loop: typeof ANY_LOOP, tasks: number, since: number) => boolean} */
    const reaches = (loop, tasks, since) => tasks >= loop.tasks && performance.now() - since > loop.ms;
    const isLooping =
      reaches(SILENT_LOOP, this.#silentTasks, this.#lastLineAt) || reaches(ANY_LOOP, this.tasks, this.#startedAt);
    if (isLooping && trustsCounts && !this.isHurried && hurryAfter !== null && this.lines >= hurryAfter) hurry(this);
    this.#endIfIdle();
  }

  /** @param {(work: Work) => boolean} matches */
  #hasWork(matches) {
    for (const work of this.pending) if (matches(work) && (work.live?.() ?? true)) return true;
    return false;
  }

  #isBusy() {
    const deadline = this.#startedAt + this.job.timeoutMs;
    return this.isOver || this.isHurried || this.#hasWork((work) => (work.due ?? 0) <= deadline);
  }

  /** Ends the run if nothing is pending, and still nothing after the browser has had its turns. */
  async #endIfIdle() {
    if (this.#isEnding || this.#isBusy()) return;
    this.#isEnding = true;
    let entries;
    do {
      entries = this.#entries;
      await nextTask().then(nextTask);
      for (const wait of this.waits.values()) {
        if (!this.#isBusy()) await new Promise((done) => wait(() => done(null))).then(nextTask).then(nextTask);
      }
    } while (entries !== this.#entries && !this.#isBusy());
    this.#isEnding = false;
    if (this.#isBusy()) return;
    if (this.view?.document.querySelector('iframe')) this.refuse('an iframe, whose callbacks loopcheck cannot wait for');
    if (this.workers.size > 0) this.refuse('a Worker that is not terminated, whose callbacks loopcheck cannot wait for');
    this.finish({ end: this.liveWork().length > 0 ? 'outOfTime' : 'idle' });
  }
}
