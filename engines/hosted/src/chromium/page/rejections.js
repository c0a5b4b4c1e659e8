// `unhandledrejection` and `rejectionhandled`. The browser tracks the promises, and fires at once.
// Those events are taken, and fired again when the loop says.

import { intercept } from './natives.js';
import { inSource } from './run.js';

/** @import { Page } from './types.js' */

/** @typedef {{ job?: number, events: Map<Promise<unknown>, PromiseRejectionEvent> }} Batch */

/** @param {Page} page */
export function holdRejections({ run, listeners, errors }) {
  const { view } = run;
  /** The task that is to tell of each promise. @type {Map<Promise<unknown>, Batch>} */
  const untold = new Map();
  /** The events of the browser's task that is running. @type {Batch | undefined} */
  let open;
  const isAttended = run.attendsTo('rejections') || run.setup.endsAtError;

  /** @param {Batch} batch */
  const notify = async (batch) => {
    for (const [promise, event] of batch.events) {
      if (await listeners.fire(view, event)) errors.fail(event.reason, null, true);
      untold.delete(promise);
    }
  };

  intercept(view, 'unhandledrejection', (event) => {
    if (!isAttended) {
      // No listener can tell when the task runs, so a trace may as well have it now.
      errors.fail(event.reason, null, true);
      return;
    }
    if (!open) {
      /** @type {Batch} */
      const batch = (open = { events: new Map() });
      batch.job = run.hold('rejection-events', 'the `unhandledrejection` event', inSource('DomManipulation'), () => notify(batch));
      // This comes before any other task.
      scheduler.postTask(() => (open = undefined), { priority: 'user-blocking' });
    }
    open.events.set(event.promise, event);
    untold.set(event.promise, open);
  });

  intercept(view, 'rejectionhandled', (event) => {
    if (!isAttended) return;
    const batch = untold.get(event.promise);
    if (!batch) {
      run.hold('rejection-events', 'the `rejectionhandled` event', inSource('DomManipulation'), () => listeners.fire(view, event));
      return;
    }
    batch.events.delete(event.promise);
    if (batch.events.size === 0) run.cancel(batch.job);
  });
}
