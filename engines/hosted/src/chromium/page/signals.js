// What an `AbortSignal` does to held jobs, and `AbortSignal.timeout`.

import { afterConstructor, aroundMethod, listen } from './natives.js';

/** @import { Listeners } from './listeners.js' */
/** @import { Run } from './run.js' */

export class Signals {
  /** Each signal's "abort algorithms". @type {Map<AbortSignal, (() => void)[]>} */
  #algorithms = new Map();

  /**
   * @param {Run} run
   * @param {Listeners} listeners
   */
  constructor(run, listeners) {
    const { view } = run;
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
        const abort = () => window.AbortController.prototype.abort.call(controller, new DOMException('signal timed out', 'TimeoutError'));
        return listeners.deliver(listeners.mute([...this.#algorithms.keys()], 'abort', abort));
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
    listen(signal, 'abort', (event) => event.isTrusted && algorithms.splice(0).forEach((algorithm) => algorithm()));
    return signal;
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
