// What an `AbortSignal` does to held jobs, and `AbortSignal.timeout`.

import { afterConstructor, aroundMethod, listen } from './natives.js';

/** @import { Listeners } from './listeners.js' */
/** @import { Run } from './run.js' */

export class Signals {
  /** Each signal's "abort algorithms". @type {Map<AbortSignal, (() => void)[]>} */
  #algorithms = new Map();
  /** While listeners are muted: the signal that was aborted, and then those that depend on it. @type {AbortSignal[] | undefined} */
  #aborted;
  #listeners;

  /**
   * @param {Run} run
   * @param {Listeners} listeners
   */
  constructor(run, listeners) {
    const { view } = run;
    this.#listeners = listeners;
    const { AbortController, DOMException } = view;
    afterConstructor(view, 'AbortController', (controller) => this.#follow(controller.signal));
    afterConstructor(view, 'TaskController', (controller) => this.#follow(controller.signal));
    aroundMethod(view.AbortSignal, 'any', (native, self, args) => this.#follow(native.apply(self, args)));
    aroundMethod(view.AbortSignal, 'timeout', (native, self, [given]) => {
      const delay = enforcedDelay(run, given);
      const controller = new AbortController();
      const due = run.clock.now + delay;
      const place = (/** @type {number} */ job) => ({ SetTimer: { job, kind: 'Signal', delay } });
      run.hold('abort-signals', `the signal's ${delay} ms timeout`, place, () => {
        run.clock.advanceTo(due);
        return this.#abortInTask(controller, new DOMException('signal timed out', 'TimeoutError'));
      });
      return this.#follow(controller.signal);
    });
  }

  /**
   * Runs `algorithm` when `signal` is aborted, ahead of its listeners.
   * @param {AbortSignal | null | undefined} signal
   * @param {(reason: unknown) => void} algorithm
   */
  onAbort(signal, algorithm) {
    if (signal) this.#algorithms.get(this.#follow(signal))?.push(() => algorithm(signal.reason));
  }

  /** @param {AbortSignal} signal */
  #follow(signal) {
    if (this.#algorithms.has(signal)) return signal;
    /** @type {(() => void)[]} */
    const algorithms = [];
    this.#algorithms.set(signal, algorithms);
    listen(signal, 'abort', (event) => {
      if (!event.isTrusted) return;
      if (this.#aborted) this.#aborted.push(signal);
      else this.#runAlgorithms(signal);
    });
    return signal;
  }

  /** @param {AbortSignal} signal */
  #runAlgorithms(signal) {
    for (const algorithm of this.#algorithms.get(signal)?.splice(0) ?? []) algorithm();
  }

  /**
   * Aborts a signal with nothing on the stack, so that microtasks run after each listener.
   * @param {AbortController} controller
   * @param {unknown} reason
   */
  async #abortInTask(controller, reason) {
    /** @type {AbortSignal[]} */
    const aborted = (this.#aborted = []);
    const abort = () => AbortController.prototype.abort.call(controller, reason);
    const calls = this.#listeners.mute([...this.#algorithms.keys()], 'abort', abort);
    this.#aborted = undefined;
    for (const signal of aborted) {
      this.#runAlgorithms(signal);
      await this.#listeners.deliver(calls.filter(({ event }) => event.target === signal));
    }
  }
}

/**
 * A delay that Web IDL converts with `[EnforceRange]`.
 * @param {Run} run
 * @param {unknown} given
 */
export function enforcedDelay(run, given) {
  const delay = Math.trunc(Number(given));
  if (!(delay >= 0 && delay <= Number.MAX_SAFE_INTEGER)) throw new run.view.TypeError('The delay is out of range.');
  return Math.min(Math.abs(delay), 2 ** 32 - 1);
}
