// The state of one run: what was printed, what is still to come, and when it is over.

import { Unprintable, format } from './format.js';
import { hurry } from './hurry.js';
import { moduleWait } from './modules.js';
import { nextFrame, nextTask } from './turns.js';

/** @import { Link } from './link.js' */
/** @import { FrameWindow, Job, Work } from './types.js' */

/** A checkpoint that outlasts this many generations of microtasks, and never ends, is starved. */
const DEEP_CHECKPOINT = 200;
const CLOCK_REPORT_MS = 100;
const HURRY_AFTER_MS = 500;
const HURRY_AFTER_TASKS = 3;
const QUEUES_MICROTASKS = /await|then|catch|finally|queueMicrotask|MutationObserver/;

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
  isOver = false;
  isLoaded = false;
  isHurried = false;
  /** How far hurrying has put the program's clock ahead. */
  skewMs = 0;
  lines = 0;
  silentTasks = 0;
  resizeCallbacks = 0;

  #link;
  #resolveOver = () => {};
  #deadline;
  #entries = 0;
  #isProbing = false;
  #lastLineAt = performance.now();
  #lastClockReportAt = performance.now();
  #suspect = 'hung';
  #mayStarve;
  #observerCalls = 0;
  #generation = 0;
  #lastActiveGeneration = -1;

  /**
   * @param {Job} job
   * @param {Link} link
   */
  constructor(job, link) {
    this.job = job;
    this.#link = link;
    this.#deadline = performance.now() + job.timeoutMs;
    this.#mayStarve = job.stored || QUEUES_MICROTASKS.test(job.text);
    /** @type {Promise<void>} */
    this.over = new Promise((resolve) => (this.#resolveOver = resolve));
    this.pending.add({ live: () => !this.isLoaded });
    if (job.otherScripts) this.#blame('unclear');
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
    this.silentTasks = 0;
    this.#lastLineAt = performance.now();
    this.#link.print(text);
  }

  /** Notes that the program read a clock: a callback that does is waiting, and not hung. */
  readClock() {
    const now = performance.now();
    if (now - this.#lastClockReportAt < CLOCK_REPORT_MS) return;
    this.#lastClockReportAt = now;
    this.send('clock');
  }

  /** Notes that a task of the program's is starting. */
  enterTask() {
    this.enter();
    this.silentTasks += 1;
    if (this.silentTasks > this.job.tasks && !this.isHurried) this.finish({ end: 'endless' });
  }

  /** Notes that a mutation observer is starting. WebKit calls them in a loop, within one microtask. */
  enterObserver() {
    this.enter();
    this.#observerCalls += 1;
    if (this.#observerCalls > DEEP_CHECKPOINT) this.#blame('starved');
  }

  /** Notes that the program is running. */
  enter() {
    this.#entries += 1;
    const isFollowing = this.#lastActiveGeneration >= 0;
    this.#lastActiveGeneration = this.#generation;
    if (isFollowing) return;
    this.#blame('hung');
    resolved.then(this.#followCheckpoint);
  }

  // A microtask of ours runs beside each generation of the program's. The queue is first in, first
  // out, so theirs keep their order. Ours cannot outrun a callback that hangs.
  #followCheckpoint = () => {
    this.#generation += 1;
    this.#observerCalls = 0;
    if (this.#generation > this.job.microtasks + DEEP_CHECKPOINT) {
      this.finish({ end: 'starved' });
    } else if (this.#mayStarve && this.#generation - this.#lastActiveGeneration < DEEP_CHECKPOINT) {
      resolved.then(this.#followCheckpoint);
    } else {
      this.#generation = 0;
      this.#lastActiveGeneration = -1;
      this.#blame(this.job.otherScripts && !this.isLoaded ? 'unclear' : 'starved');
      this.#probe();
    }
  };

  /** @param {string} suspect What it means if the page is not heard from again. */
  #blame(suspect) {
    if (suspect === this.#suspect || !this.#mayStarve) return;
    this.#suspect = suspect;
    this.send({ suspect });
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
    const { hurryAfter } = this.job;
    const isLooping = this.silentTasks >= HURRY_AFTER_TASKS && performance.now() - this.#lastLineAt > HURRY_AFTER_MS;
    if (isLooping && !this.isHurried && hurryAfter !== null && this.lines >= hurryAfter) hurry(this);
    this.#probe();
  }

  #isBusy() {
    for (const work of this.pending) {
      if ((work.due ?? 0) <= this.#deadline && (work.live?.() ?? true)) return true;
    }
    return this.isOver || this.isHurried;
  }

  /** Ends the run if nothing is pending, and still nothing after the browser has had its turns. */
  async #probe() {
    if (this.#isProbing || this.#isBusy()) return;
    this.#isProbing = true;
    let entries;
    do {
      entries = this.#entries;
      await nextTask().then(nextTask);
      for (const wait of this.waits.values()) {
        if (!this.#isBusy()) await new Promise((done) => wait(() => done(null))).then(nextTask).then(nextTask);
      }
    } while (entries !== this.#entries && !this.#isBusy());
    this.#isProbing = false;
    if (this.#isBusy()) return;
    if (this.view?.document.querySelector('iframe')) this.refuse('an iframe, whose callbacks loopcheck cannot wait for');
    this.finish(this.liveWork().length > 0 ? 'outOfTime' : { end: 'idle' });
  }
}
