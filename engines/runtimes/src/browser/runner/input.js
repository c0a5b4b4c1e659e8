// Asks loopcheck for the user's clicks and keys, one at a time, once the page has loaded.

import { nextTask } from './turns.js';

/** @import { Run } from './run.js' */
/** @import { Tools, Work } from './types.js' */

/** Where in an element's box to try, as fractions of its width and height. */
const SPOTS = [0.5, 0.25, 0.75, 0.1, 0.9, 0, 1];
const LOOK_INTERVAL_MS = 4;

/**
 * @param {Run} run
 * @param {HTMLIFrameElement} frame
 * @param {Tools} tools
 */
export function deliverInput(run, frame, { listen }) {
  const { view, job } = run;
  if (!view || job.input.length === 0) return;
  /** @type {Work} */
  const work = {};
  run.pending.add(work);

  /** @type {Record<string, (event: Event) => void>} */
  const awaited = {};
  /** @param {Event} event */
  const notice = (event) => {
    if (!event.isTrusted) return;
    if (event.type === 'pointerup' || event.type === 'keyup') run.awaitsRelease = false;
    awaited[event.type]?.(event);
  };
  /** @type {(type: string) => Promise<Event>} */
  const next = (type) => new Promise((resolve) => (awaited[type] = resolve));
  // Listening from the start puts us ahead of any listener that stops propagation.
  for (const type of ['load', 'pointerdown', 'pointerup', 'keyup']) listen(view, type, notice);
  // Tab can move the focus out of the frame before the key comes up.
  window.onkeyup = notice;

  /**
   * A framework may render the element well after `load`. The wait alone does not keep the run going.
   * @param {string} selector
   */
  const appearance = async (selector) => {
    const find = () => view.document.querySelector(selector);
    const isShown = () => find()?.checkVisibility() ?? false;
    if (isShown()) return find();
    work.live = isShown;
    work.unmet = () => `a click on \`${selector}\`, which ${find() ? 'is hidden' : 'matches no element'}`;
    while (!run.isOver && !isShown()) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_INTERVAL_MS));
    }
    work.live = work.unmet = undefined;
    return find();
  };

  /** @param {string} selector */
  const click = async (selector) => {
    const element = await appearance(selector);
    if (!element || run.isOver) return;
    const point = aim(element);
    if (!point) return run.refuse(`a click on \`${selector}\`, which is empty, hidden or covered by other elements`);
    const [pressed, released] = [next('pointerdown'), next('pointerup')];
    run.awaitsRelease = true;
    run.send({ click: [point.x, point.y + frame.offsetTop] });
    if ((await pressed).target !== element) run.refuse(`a click on \`${selector}\`, which moved before it was hit`);
    await released;
  };

  /** @param {string} key */
  const press = async (key) => {
    run.awaitsRelease = true;
    run.send({ key });
    await next('keyup');
  };

  next('load')
    .then(async () => {
      for (const action of job.input) {
        await nextTask();
        await ('click' in action ? click(action.click) : press(action.key));
      }
      run.pending.delete(work);
      run.enter();
    })
    .catch((error) => run.refuse(`this input: ${error.message}`));
}

/**
 * A point where a click hits `element` itself, and not one of its children.
 * @param {Element} element
 */
export function aim(element) {
  const find = () => pointsIn(element).find(({ x, y }) => element.ownerDocument.elementFromPoint(x, y) === element);
  const inView = find();
  if (inView) return inView;
  element.scrollIntoView({ behavior: 'instant', block: 'nearest' });
  return find();
}

/** @param {Element} element */
function pointsIn(element) {
  /** @type {(start: number, length: number, spot: number) => number} */
  const along = (start, length, spot) => Math.floor(Math.ceil(start) + (Math.floor(length) - 1) * spot);
  return [...element.getClientRects()].flatMap((box) =>
    SPOTS.flatMap((across) =>
      SPOTS.map((down) => ({ x: along(box.left, box.width, across), y: along(box.top, box.height, down) })),
    ),
  );
}
