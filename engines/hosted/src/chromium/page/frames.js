// "Update the rendering", and `requestAnimationFrame`.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering

import { aroundMethod } from './natives.js';

/** @import { Callback, Page } from './types.js' */

/**
 * One of the things that a frame does.
 * @typedef {object} RenderingStep
 * @property {() => boolean} hasWork Whether it would do anything that shows.
 * @property {() => unknown} run
 * @property {boolean} [isKnownToLoop] Whether the loop is told of that work in another way.
 */

/** The time between frames that a program may see: on a usual screen, a fast one and a slow one. */
const FRAME_MS = [16, 1, 17];

/**
 * Gives what runs a frame.
 * @param {Page} page
 * @param {RenderingStep[]} steps
 */
export function holdFrames({ run }, steps) {
  let wasNeeded = false;
  run.reviews.push(() => {
    const busy = run.setup.hidden ? [] : steps.filter((step) => step.hasWork());
    const isNeeded = busy.some((step) => !step.isKnownToLoop);
    run.isFrameComing = busy.length > 0;
    if (isNeeded !== wasNeeded) run.effect({ NeedsRendering: (wasNeeded = isNeeded) });
  });
  return async () => {
    run.clock.pass(FRAME_MS);
    for (const step of steps) await step.run();
  };
}

/**
 * "Run the animation frame callbacks"
 * @param {Page} page
 * @returns {RenderingStep}
 */
export function holdFrameCallbacks({ run, errors }) {
  /** @type {Map<number, { job: number, callback: Callback }>} */
  const callbacks = new Map();
  let lastHandle = 0;

  /** @param {number} handle */
  const withdraw = (handle) => {
    const entry = callbacks.get(handle);
    if (entry) run.effect({ Cancel: entry.job });
    callbacks.delete(handle);
    return entry;
  };

  aroundMethod(run.view, 'requestAnimationFrame', (native, self, [given]) => {
    const callback = run.requireCallback(given, 'requestAnimationFrame');
    const job = run.newJob('animation-frames', 'the frame callback');
    run.effect({ RequestFrame: job });
    callbacks.set((lastHandle += 1), { job, callback });
    return lastHandle;
  });
  aroundMethod(run.view, 'cancelAnimationFrame', (native, self, [handle]) => void withdraw(handle >>> 0));
  run.view.webkitRequestAnimationFrame = run.view.requestAnimationFrame;
  run.view.webkitCancelAnimationFrame = run.view.cancelAnimationFrame;

  return {
    isKnownToLoop: true,
    hasWork: () => callbacks.size > 0,
    async run() {
      // A frame's time can lie before readings that the program took earlier.
      const timestamp = run.setup.variant.epoch[1] + run.clock.now - run.clock.byPace([0, FRAME_MS[0], 0]);
      for (const handle of [...callbacks.keys()]) {
        const entry = withdraw(handle);
        if (!entry) continue;
        run.nameJobsAfter(entry.job);
        run.notes.add({ callback: entry.job });
        run.send({ frameCallback: Function.prototype.toString.call(entry.callback).toWellFormed() });
        await errors.invoke(() => entry.callback.call(undefined, timestamp));
      }
    },
  };
}

/**
 * Logs the watched text when a frame shows it.
 * @param {Page} page
 * @returns {RenderingStep}
 */
export function watchPaint({ run }) {
  const { paint: selector, markup } = run.setup;
  if (selector === null) return { hasWork: () => false, run() {} };
  /** @param {Document} page */
  const textOf = (page) => Document.prototype.querySelector.call(page, selector)?.textContent;
  const first = run.attempt(() => textOf(new DOMParser().parseFromString(markup, 'text/html')));
  if ('error' in first) run.refuse(`watching \`${selector}\`, which is not a selector`);
  let shown = 'value' in first ? first.value : undefined;
  const hasWork = () => ![shown, undefined].includes(textOf(run.document));
  return {
    hasWork,
    run() {
      if (!hasWork()) return;
      shown = textOf(run.document);
      run.rule('paint');
      run.notes.add({ painted: `${shown}`.toWellFormed() });
      run.print(`[paint] ${shown}`);
    },
  };
}
