// Exceptions that nothing caught.

import { listen, withhold } from './natives.js';
import { INLINE_SCRIPT, ROOT, bestPlace, fileName, isDrivers } from './stack.js';

/** @import { Listeners } from './listeners.js' */
/** @import { Run } from './run.js' */
/** @import { Location } from './types.js' */

export class Errors {
  /** Whether the browser itself is calling listeners, for a user's input. */
  isInInput = false;

  #run;
  #listeners;
  #reportError;
  #isReporting = false;
  /** Takes the next `error` event in place of the program. @type {((event: ErrorEvent) => void) | undefined} */
  #take;
  /** The events that the browser has fired by itself in this command. @type {ErrorEvent[]} */
  #fired = [];

  /**
   * @param {Run} run
   * @param {Listeners} listeners
   */
  constructor(run, listeners) {
    const { view } = run;
    this.#run = run;
    this.#listeners = listeners;
    this.#reportError = view.reportError.bind(view);
    listeners.report = (error) => this.report(error);
    listen(view, 'error', (event) => event.isTrusted && event.target === view && this.#notice(event));
    run.reviews.push(() => {
      for (const event of this.#fired.splice(0)) this.#conclude(event);
    });
  }

  /**
   * Calls one of the program's callbacks, lets its microtasks run, and then reports its exception.
   * @param {() => unknown} callback
   */
  async invoke(callback) {
    const outcome = this.#run.attempt(callback);
    await this.#run.endTask();
    if ('error' in outcome) await this.report(outcome.error);
  }

  /** "Report an exception", with nothing of the program's on the stack. @param {unknown} error */
  async report(error) {
    /** @type {ErrorEvent[]} */
    const events = [];
    this.#take = (event) => events.push(event);
    this.#reportError(error);
    this.#take = undefined;
    for (const event of events) await this.fire(event);
  }

  /** @param {ErrorEvent} event */
  async fire(event) {
    this.#run.rule('error-reporting');
    if (!this.#isReporting) {
      this.#isReporting = true;
      await this.#listeners.fire(this.#run.view, event);
      this.#isReporting = false;
    }
    this.#conclude(event);
  }

  /**
   * The page has failed, if errors are what is looked for.
   * @param {any} error What it threw, or rejected a promise with.
   * @param {Location | null} otherwiseAt Where that happened, in case the error has no stack.
   * @param {boolean} isRejection
   */
  fail(error, otherwiseAt, isRejection) {
    const run = this.#run;
    if (!run.setup.endsAtError && !run.setup.isDetailed) return;
    const thrown = describe(error, run.setup.entry, otherwiseAt);
    run.notes.add({ threw: [thrown, isRejection] });
    if (!run.setup.endsAtError) return;
    run.send({ error: thrown });
    run.stop({ End: { end: 'idle' } });
  }

  /** @param {ErrorEvent} event */
  #notice(event) {
    const run = this.#run;
    if (this.#take || this.#isReporting) withhold(event);
    if (this.#take) return this.#take(event);
    run.rule('error-reporting');
    this.#fired.push(event);
    if (this.isInInput && run.depth === 0 && this.#listeners.hears([run.view], 'error')) {
      const what = "an `error` listener for an exception during a user's input, which Chromium calls too early";
      run.refuse(what, this.#placeOf(event));
    }
    return undefined;
  }

  /** @param {ErrorEvent} event */
  #conclude(event) {
    if (!event.defaultPrevented) this.fail(event.error ?? event.message, this.#placeOf(event), false);
  }

  /** @param {ErrorEvent} event */
  #placeOf({ filename, lineno }) {
    return filename && !isDrivers(filename) ? { file: fileName(filename, this.#run.setup.entry), line: lineno } : null;
  }
}

/**
 * A `Thrown` of the model's.
 * @param {any} error
 * @param {string} entry
 * @param {Location | null} otherwiseAt
 */
function describe(error, entry, otherwiseAt) {
  let message = 'a value that cannot be printed';
  let stack = '';
  try {
    message = String(error);
    stack = String(error?.stack ?? '');
  } catch {
    // The program's own `toString` has thrown.
  }
  const frames = stack.split('\n').flatMap((text) => {
    const [, address, line] = /^ +at .*?(http:\S+):(\d+):\d+\)?$/.exec(text) ?? [];
    return address && !isDrivers(address) ? [{ text, file: fileName(address, entry), line: Number(line) }] : [];
  });
  const shortened = (/** @type {string} */ text) => text.replaceAll(INLINE_SCRIPT, entry).replaceAll(ROOT, '').toWellFormed();
  return {
    message: shortened(message),
    at: bestPlace(frames.map(({ file, line }) => ({ file, line }))) ?? otherwiseAt,
    report: shortened([`Uncaught ${message}`, ...frames.map(({ text }) => text)].join('\n')),
  };
}
