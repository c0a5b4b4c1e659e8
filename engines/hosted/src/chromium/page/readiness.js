// The end of loading: `readyState`, `DOMContentLoaded` and `load`.
//
// https://html.spec.whatwg.org/multipage/parsing.html#the-end
//
// The real document runs through these as soon as its markup ends. The program is shown them as the loop says.

import { aroundGetter, intercept, listen, withhold } from './natives.js';
import { inSource } from './run.js';

/** @import { Listeners } from './listeners.js' */
/** @import { Run } from './run.js' */

/** @typedef {'parsing' | 'interactive' | 'content loading' | 'content loaded' | 'complete'} Stage */

/** A task that will join the DOM manipulation source, at a time that the program cannot see. @param {number} job */
const soon = (job) => ({ QueueSoon: job });

export class Readiness {
  /** @type {Stage} */
  stage = 'parsing';
  /** Whether the running task is the parser's. */
  isParserRunning = false;

  #run;
  #listeners;
  /** How many scripts and other files `load` waits for. */
  #delays = 0;
  /** @type {number | undefined} */
  #loadJob;

  /**
   * @param {Run} run
   * @param {Listeners} listeners
   */
  constructor(run, listeners) {
    const { view, document } = run;
    this.#run = run;
    this.#listeners = listeners;
    for (const type of ['readystatechange', 'DOMContentLoaded', 'pageshow', 'pagereveal']) intercept(view, type);
    listen(view, 'load', (event) => event.isTrusted && withhold(event));
    aroundGetter(view.Document.prototype, 'readyState', (read, self) => (self === document ? this.#readyState() : read()));
  }

  /** "Stop parsing", up to the deferred scripts. */
  async becomeInteractive() {
    this.stage = 'interactive';
    await this.#fire(this.#run.document, 'readystatechange');
  }

  /**
   * The deferred scripts have run.
   * @param {boolean} isOwnTask Whether this is the moment at which that really happens.
   */
  finishContent(isOwnTask) {
    const run = this.#run;
    this.stage = 'content loaded';
    if (!run.attendsTo('content loaded')) return;
    this.stage = 'content loading';
    run.hold('script-order', 'the `DOMContentLoaded` event', isOwnTask ? inSource('DomManipulation') : soon, async () => {
      await this.#fire(run.document, 'DOMContentLoaded', { bubbles: true });
      this.stage = 'content loaded';
    });
  }

  /**
   * Makes `load` wait for some steps, as engines do even for a script that a `DOMContentLoaded` listener inserts.
   * @param {() => unknown} steps
   */
  delayingLoad(steps) {
    this.#delays += 1;
    if (this.stage === 'content loading') {
      this.#run.cancel(this.#loadJob);
      this.#loadJob = undefined;
    }
    return async () => {
      await steps();
      this.#delays -= 1;
    };
  }

  /** Queues `load`, if nothing delays it any more. */
  loadWhenReady() {
    const run = this.#run;
    if (!this.stage.startsWith('content') || this.#delays > 0 || this.#loadJob !== undefined) return;
    // Input follows `load`, and so whatever is queued ahead of that.
    const ordersInput = run.setup.input.length > 0 && run.attendsTo('rejections');
    if (run.attendsTo('load') || ordersInput) this.#loadJob = run.hold('script-order', 'the `load` event', soon, () => this.#load());
    else if (this.stage === 'content loaded') this.stage = 'complete';
  }

  async #load() {
    const { view, document } = this.#run;
    this.stage = 'complete';
    await this.#fire(document, 'readystatechange');
    await this.#listeners.fire(view, new view.Event('load'), { target: document });
    await this.#listeners.fire(view, new view.PageTransitionEvent('pageshow', { bubbles: true, cancelable: true }), { target: document });
  }

  #readyState() {
    if (!this.isParserRunning) {
      this.#run.notice('end of parsing');
      this.#run.notice('load');
    }
    if (this.stage === 'parsing') return 'loading';
    return this.stage === 'complete' ? 'complete' : 'interactive';
  }

  /**
   * @param {EventTarget} target
   * @param {string} type
   * @param {EventInit} [flags]
   */
  #fire(target, type, flags) {
    return this.#listeners.fire(target, new this.#run.view.Event(type, flags));
  }
}
