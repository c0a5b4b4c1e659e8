// The state of one run: what was printed, what is still to come, and when it is over.

import { Unprintable, format } from './format.js';
import { moduleWait } from './modules.js';
import { nextFrame, nextTask } from './turns.js';

/** @import { Link } from './link.js' */
/** @import { FrameWindow, Job, Work } from './types.js' */

/** A checkpoint is followed for this many generations of microtasks after the program was last seen in it. */
const QUIET_GENERATIONS = 16;
const MICROTASKS_PER_REPORT = 10_000;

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
  /** Whether a click or a key has been asked for, and has not come up yet. */
  awaitsRelease = false;
  resizeCallbacks = 0;

  #link;
  #resolveOver = () => {};
  #startedAt = performance.now();
  #hasRunTasks = false;
  #entries = 0;
  #isEnding = false;
  /** Generations, or calls of mutation observers within one, since the checkpoint began. */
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
    return performance.now();
  }

  /** @param {string | object} message */
  send(message) {
    if (!this.isOver) this.#link.send(message);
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
    if (!this.isOver) this.#link.print(text);
  }

  /** Notes that a task of the program's is starting. */
  enterTask() {
    this.enter();
    this.#hasRunTasks = true;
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
    this.#microtasks += 1;
    if (this.#microtasks % MICROTASKS_PER_REPORT === 0) this.send('microtasks');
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

  /** Called a few times a second during a long run. */
  review() {
    if (this.#hasRunTasks) this.send('tasks');
    this.#hasRunTasks = false;
    this.#endIfIdle();
  }

  /** @param {(work: Work) => boolean} matches */
  #hasWork(matches) {
    for (const work of this.pending) if (matches(work) && (work.live?.() ?? true)) return true;
    return false;
  }

  #isBusy() {
    // Work that is due soon after the timeout may be the next turn of an endless loop.
    const deadline = this.#startedAt + 2 * this.job.timeoutMs;
    return this.isOver || this.#hasWork((work) => (work.due ?? 0) <= deadline);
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
    const isOutOfTime = this.#hasWork(() => true);
    for (const work of this.pending) if (work.unmet && !isOutOfTime) this.refuse(work.unmet());
    if (this.view?.document.querySelector('iframe')) this.refuse('an iframe, whose callbacks loopcheck cannot wait for');
    if (this.view?.document.querySelector('[autofocus]')) this.refuse('`autofocus`, which a browser ignores in the frame that runs a page');
    if (this.workers.size > 0) this.refuse('a Worker that is not terminated, whose callbacks loopcheck cannot wait for');
    this.finish({ end: isOutOfTime ? 'outOfTime' : 'idle' });
  }
}
