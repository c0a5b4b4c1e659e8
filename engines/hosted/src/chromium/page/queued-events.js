// The events that the browser queues after a change to the page, such as `toggle` and `scroll`.
// Each is taken when the browser fires it, and fired again when the loop says.

import { nextFrame } from '../turns.js';
import { afterSetter, aroundMethod, intercept } from './natives.js';
import { inSource } from './run.js';

/** @import { RenderingStep } from './frames.js' */
/** @import { Page } from './types.js' */

/** The task source of each event that is a task. @type {Record<string, string>} */
const SOURCES = {
  toggle: 'DomManipulation',
  hashchange: 'DomManipulation',
  selectionchange: 'UserInteraction',
  select: 'UserInteraction',
  close: 'UserInteraction',
};
/** Chromium fires these in its next real frame, and not in a task. */
const FIRED_IN_FRAMES = ['select', 'close'];
const SCROLL_EVENTS = ['scroll', 'scrollend'];
const SCROLL_METHODS = ['scroll', 'scrollTo', 'scrollBy', 'scrollIntoView', 'scrollIntoViewIfNeeded'];

/**
 * @param {Page} page
 * @returns {RenderingStep} "Run the scroll steps"
 */
export function holdQueuedEvents(page) {
  const { run, listeners } = page;
  const { view } = run;
  /** @type {{ target: EventTarget, event: Event }[]} */
  const fired = [];
  /** @type {typeof fired} */
  const scrolls = [];
  /** The task of each event that is not queued twice for one target. @type {Map<EventTarget, number>} */
  const selectionChanges = new Map();

  /** @param {Event} event */
  const take = (event) => {
    const [target] = event.composedPath();
    const list = SCROLL_EVENTS.includes(event.type) ? scrolls : fired;
    if (list === fired || !list.some((other) => other.target === target && other.event.type === event.type)) list.push({ target, event });
  };
  const types = [...Object.keys(SOURCES), ...SCROLL_EVENTS];
  for (const type of types) intercept(view, type, take);
  // An event in a shadow tree or outside the document never reaches the window.
  listeners.watchers.push((target, type) => types.includes(type) && target !== view && intercept(target, type, take));
  // The frame gets its size only after the page has been opened.
  intercept(view, 'resize');

  /** @type {[object, string[]][]} The browser fires the events of these in its next frame. */
  const causes = [
    [view, SCROLL_METHODS],
    [view.Element.prototype, SCROLL_METHODS],
    [view.HTMLDialogElement.prototype, ['close', 'requestClose']],
    [view.HTMLInputElement.prototype, ['select', 'setSelectionRange', 'setRangeText']],
    [view.HTMLTextAreaElement.prototype, ['select', 'setSelectionRange', 'setRangeText']],
  ];
  for (const [owner, names] of causes) {
    for (const name of names) {
      aroundMethod(owner, name, (native, self, args) => {
        if (args[0]?.behavior === 'smooth') run.refuseCall('smooth scrolling');
        page.mayHaveFrameEvents = true;
        return native.apply(self, args);
      });
    }
  }
  for (const name of ['scrollTop', 'scrollLeft']) afterSetter(view.Element.prototype, name, () => (page.mayHaveFrameEvents = true));
  aroundMethod(view.HTMLElement.prototype, 'focus', (native, element, args) => {
    const placeOf = () => JSON.stringify(Element.prototype.getBoundingClientRect.call(element));
    const before = placeOf();
    native.apply(element, args);
    page.mayHaveFrameEvents ||= placeOf() !== before;
  });

  run.reviews.push(async () => {
    if (page.mayHaveFrameEvents) await nextFrame().then(() => run.endTask());
    page.mayHaveFrameEvents = false;
    // A real frame may have come before or after the browser's other tasks.
    fired.sort((one, other) => Number(FIRED_IN_FRAMES.includes(one.event.type)) - Number(FIRED_IN_FRAMES.includes(other.event.type)));
    for (const { target, event } of fired.splice(0)) {
      const { type } = event;
      if (!listeners.hears(listeners.pathOf(target), type)) continue;
      if (type === 'selectionchange' && run.jobs.has(selectionChanges.get(target) ?? 0)) continue;
      const job = run.hold('task-sources', `the \`${type}\` event`, inSource(SOURCES[type]), () => listeners.fire(target, event));
      if (type === 'selectionchange') selectionChanges.set(target, job);
    }
  });

  return {
    hasWork: () => scrolls.length > 0,
    async run() {
      for (const { target, event } of scrolls.splice(0)) await listeners.fire(target, event);
    },
  };
}
