// `ResizeObserver`. The entries are a real observer's, which is asked in each round of a held frame.
//
// https://drafts.csswg.org/resize-observer/#html-event-loop

import { firstEntries, sizeOf } from './geometry.js';
import { afterConstructor, aroundMethod } from './natives.js';

/** @import { RenderingStep } from './frames.js' */
/** @import { Callback, Page } from './types.js' */

/**
 * @typedef {object} Observation
 * @property {ResizeObserverBoxOptions} box
 * @property {string} [measuredAt] What `sizeOf` gave when `entry` was made.
 * @property {ResizeObserverEntry} [entry]
 * @property {string} [reported] The size that the program last got.
 */

const SIZES = /** @type {const} */ ({
  'content-box': 'contentBoxSize',
  'border-box': 'borderBoxSize',
  'device-pixel-content-box': 'devicePixelContentBoxSize',
});

/**
 * @param {Page} page
 * @returns {RenderingStep}
 */
export function holdResizeObservers({ run, errors }) {
  const { view } = run;
  const { ResizeObserver } = view;
  const real = window.ResizeObserver.prototype;
  /** Oldest first. @type {Map<ResizeObserver, { callback: Callback, targets: Map<Element, Observation> }>} */
  const observers = new Map();

  afterConstructor(view, 'ResizeObserver', (observer, [callback]) => observers.set(observer, { callback, targets: new Map() }));
  aroundMethod(ResizeObserver.prototype, 'observe', (native, observer, args) => {
    // The browser checks the arguments.
    native.apply(observer, args);
    real.disconnect.call(observer);
    run.rule('resize-observers');
    const [element, { box = 'content-box' } = {}] = args;
    const targets = observers.get(observer)?.targets;
    if (targets?.get(element)?.box === box) return;
    targets?.delete(element);
    targets?.set(element, { box });
  });
  aroundMethod(ResizeObserver.prototype, 'unobserve', (native, observer, [element]) => void observers.get(observer)?.targets.delete(element));
  aroundMethod(ResizeObserver.prototype, 'disconnect', (native, observer) => observers.get(observer)?.targets.clear());

  const observations = () => [...observers.values()].flatMap(({ targets }) => [...targets]);
  /** @param {Observation} observation */
  const sizeIn = ({ entry, box }) => entry?.[SIZES[box]].map(({ inlineSize, blockSize }) => `${inlineSize}x${blockSize}`).join();
  /** @param {Observation} observation */
  const isActive = (observation) => sizeIn(observation) !== observation.reported;
  const unmeasured = () => observations().filter(([element, { measuredAt }]) => sizeOf(element) !== measuredAt);

  const measure = async () => {
    const stale = unmeasured();
    if (stale.length === 0) return;
    /** @type {ResizeObserverEntry[]} */
    const entries = await firstEntries((callback) => {
      const observer = new ResizeObserver(callback);
      for (const [element] of stale) real.observe.call(observer, element);
      return observer;
    });
    for (const [element, observation] of stale) {
      Object.assign(observation, { measuredAt: sizeOf(element), entry: entries.find(({ target }) => target === element) });
    }
    await run.endTask();
  };

  /** Gives the depth of the shallowest element that it told of. @param {number} depth It tells only of deeper ones. */
  const broadcast = async (depth) => {
    let shallowest = Infinity;
    const gathered = [...observers].map(([observer, { callback, targets }]) => {
      const active = [...targets].filter(([element, observation]) => isActive(observation) && depthOf(element) > depth);
      return { observer, callback, targets, active };
    });
    for (const { observer, callback, targets, active } of gathered) {
      const remaining = active.filter(([element]) => targets.has(element));
      if (remaining.length === 0) continue;
      await measure();
      for (const [element, observation] of remaining) {
        observation.reported = sizeIn(observation);
        shallowest = Math.min(shallowest, depthOf(element));
      }
      const entries = view.Array.from(remaining, ([, { entry }]) => entry);
      const call = () => callback.call(observer, entries, observer);
      await errors.invoke(() => run.notes.call('resize-observers', 'the `ResizeObserver` callback', call));
    }
    return shallowest;
  };

  const hasActive = () => observations().some(([, observation]) => isActive(observation));
  return {
    hasWork: () => hasActive() || unmeasured().length > 0,
    async run() {
      for (let depth = 0; depth < Infinity && !run.isOver; depth = await broadcast(depth)) await measure();
      if (!hasActive()) return;
      const message = 'ResizeObserver loop completed with undelivered notifications.';
      await errors.fire(new view.ErrorEvent('error', { message, cancelable: true }));
    },
  };
}

/**
 * @param {Node} node
 * @returns {number}
 */
function depthOf(node) {
  const outer = /** @type {Element} */ (node).assignedSlot ?? node.parentElement ?? /** @type {ShadowRoot | null} */ (node.parentNode)?.host;
  return outer ? depthOf(outer) + 1 : 1;
}
