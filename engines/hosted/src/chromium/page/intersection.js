// `IntersectionObserver`. The entries are a real observer's, which is asked in a held frame.
//
// https://w3c.github.io/IntersectionObserver/#processing-model

import { firstEntries, geometryOf } from './geometry.js';
import { afterConstructor, aroundMethod } from './natives.js';
import { inSource } from './run.js';

/** @import { RenderingStep } from './frames.js' */
/** @import { Callback, Page } from './types.js' */

/**
 * @typedef {object} Observer
 * @property {IntersectionObserver} object
 * @property {Callback} callback
 * @property {Map<Element, { measuredAt?: string, reported?: string }>} targets
 * @property {IntersectionObserverEntry[]} entries
 */

/**
 * @param {Page} page
 * @returns {RenderingStep}
 */
export function holdIntersectionObservers({ run, errors }) {
  const { view } = run;
  const { IntersectionObserver } = view;
  const real = window.IntersectionObserver.prototype;
  /** @type {Map<IntersectionObserver, Observer>} */
  const observers = new Map();
  let isTaskQueued = false;

  afterConstructor(view, 'IntersectionObserver', (object, [callback, options]) => {
    if (options?.delay || options?.trackVisibility) run.refuseCall('the `delay` and `trackVisibility` options of `IntersectionObserver`');
    observers.set(object, { object, callback, targets: new Map(), entries: [] });
  });
  const { prototype } = IntersectionObserver;
  aroundMethod(prototype, 'observe', (native, object, args) => {
    // The browser checks the arguments.
    native.apply(object, args);
    real.disconnect.call(object);
    run.rule('intersection-observers');
    const targets = observers.get(object)?.targets;
    if (!targets?.has(args[0])) targets?.set(args[0], {});
  });
  // After these two, entries that are queued already are still delivered.
  aroundMethod(prototype, 'unobserve', (native, object, [element]) => void observers.get(object)?.targets.delete(element));
  aroundMethod(prototype, 'disconnect', (native, object) => observers.get(object)?.targets.clear());
  aroundMethod(prototype, 'takeRecords', (native, object) => view.Array.from(observers.get(object)?.entries.splice(0) ?? []));

  /** @param {Observer} observer */
  const unmeasured = ({ targets }) => [...targets].filter(([element, { measuredAt }]) => geometryOf(element) !== measuredAt);

  /** @param {Observer} observer */
  const update = async (observer) => {
    const stale = unmeasured(observer);
    if (stale.length === 0) return;
    const { root, rootMargin, scrollMargin, thresholds } = observer.object;
    /** @type {IntersectionObserverEntry[]} */
    const entries = await firstEntries((callback) => {
      // The frame stands for the viewport, which is what a margin is added to.
      const measuring = new IntersectionObserver(callback, { root: root ?? run.document, rootMargin, scrollMargin, threshold: [...thresholds] });
      for (const [element] of stale) real.observe.call(measuring, element);
      return measuring;
    });
    for (const [element, observation] of stale) {
      const entry = entries.find(({ target }) => target === element);
      observation.measuredAt = geometryOf(element);
      if (!entry) continue;
      const seen = [entry.isIntersecting, thresholds.filter((threshold) => threshold <= entry.intersectionRatio).length].join();
      if (seen !== observation.reported) observer.entries.push(entry);
      observation.reported = seen;
    }
  };

  /** @param {Observer} observer */
  const deliver = async ({ object, callback, entries }) => {
    const given = view.Array.from(entries.splice(0));
    if (given.length === 0) return;
    const call = () => callback.call(object, given, object);
    await errors.invoke(() => run.notes.call('intersection-observers', 'the `IntersectionObserver` callback', call));
  };
  const withEntries = () => [...observers.values()].filter(({ entries }) => entries.length > 0);

  /** "Notify intersection observers". The standard gives them no order, so the loop picks one. */
  const notify = async () => {
    isTaskQueued = false;
    const waiting = withEntries();
    if (waiting.length === 1) return deliver(waiting[0]);
    for (const observer of waiting) {
      run.hold('intersection-observers', 'an intersection observer', (job) => ({ FinishTaskWith: job }), () => deliver(observer));
    }
    return undefined;
  };

  return {
    hasWork: () => [...observers.values()].some((observer) => unmeasured(observer).length > 0),
    async run() {
      await Promise.all([...observers.values()].map(update));
      if (isTaskQueued || withEntries().length === 0) return;
      isTaskQueued = true;
      run.hold('intersection-observers', 'the task for intersection observers', inSource('IntersectionObserver'), notify);
    },
  };
}
