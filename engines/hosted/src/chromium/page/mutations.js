// Mutation observers and `queueMicrotask`. The browser runs these by itself, in its own checkpoints.

import { aroundConstructor, aroundMethod } from './natives.js';

/** @import { Run } from './run.js' */

export class Mutations {
  /** Whether the program has observed a node of its document. */
  isDocumentObserved = false;

  #run;
  #NativeObserver;
  /** @type {MutationObserver[]} */
  #observers = [];
  #turn = 0;
  #inARow = 0;

  /** @param {Run} run */
  constructor(run) {
    const { view } = run;
    this.#run = run;
    this.#NativeObserver = view.MutationObserver;
    aroundConstructor(view, 'MutationObserver', (make, args) => {
      const observer = make(args.map((arg) => this.#counted(run.notes.microtask('mutation-observers', 'the `MutationObserver` callback', arg))));
      this.#observers.push(observer);
      return observer;
    });
    view.WebKitMutationObserver = view.MutationObserver;
    aroundMethod(view.MutationObserver.prototype, 'observe', (native, observer, args) => {
      native.apply(observer, args);
      run.rule('mutation-observers');
      this.isDocumentObserved ||= args[0].isConnected && Boolean(args[1].childList);
    });
    aroundMethod(view, 'queueMicrotask', (native, self, args) => {
      if (!this.#mayGoOn()) return;
      const callbacks = args.map((arg) => run.notes.microtask('microtask-checkpoint', 'the `queueMicrotask` callback', arg));
      run.notes.whileQueueing(() => native.apply(view, callbacks));
    });
  }

  /** An observer for the driver. It is the frame's, since a node gets its prototypes from whoever sees it first. */
  newOwnObserver() {
    return new this.#NativeObserver(() => {});
  }

  /**
   * Changes the document so that no observer hears of it. It must be called at the start of a task.
   * @param {() => void} change
   */
  async unseen(change) {
    change();
    if (this.#observers.length === 0) return;
    for (const observer of this.#observers) MutationObserver.prototype.takeRecords.call(observer);
    // The change has queued the observers' microtask, which the program's own must queue afresh.
    await this.#run.endTask();
  }

  /** @param {unknown} callback */
  #counted(callback) {
    if (typeof callback !== 'function') return callback;
    // A proxy that is made in the frame keeps the callback's errors there.
    return new this.#run.view.Proxy(callback, {
      apply: (native, self, args) => (this.#mayGoOn() ? Reflect.apply(native, self, args) : undefined),
    });
  }

  /** Counts a microtask, and ends a run that has had too many in a row. */
  #mayGoOn() {
    const run = this.#run;
    this.#inARow = this.#turn === run.turns ? this.#inARow + 1 : 1;
    this.#turn = run.turns;
    if (this.#inARow > run.setup.mostMicrotasks) run.stop({ End: { end: 'starved' } });
    return !run.isOver;
  }
}
