// The `autofocus` attribute. Chromium ignores it in the frame that runs a page, and would in any case
// act on it in a real frame, which cannot be held.
//
// https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates

import { isAvailable } from './focus.js';
import { afterSetter, aroundMethod } from './natives.js';

/** @import { RenderingStep } from './frames.js' */
/** @import { Page } from './types.js' */

/**
 * @param {Page} page
 * @returns {RenderingStep} "Flush autofocus candidates"
 */
export function holdAutofocus(page) {
  const { run, elements } = page;
  const { view, document } = run;
  /** The elements in the page that have the attribute. @type {Element[]} */
  let present = [];
  /** @type {Element[]} */
  let candidates = [];
  let isProcessed = false;

  // Only an element that is inserted with the attribute counts. A mutation observer could tell that, but
  // would have the program's own observers called sooner.
  /** @param {Element} element */
  const noteLateAttribute = (element) => {
    if (Reflect.get(Node.prototype, 'isConnected', element)) present.push(element);
  };
  afterSetter(view.HTMLElement.prototype, 'autofocus', noteLateAttribute);
  for (const name of ['setAttribute', 'toggleAttribute']) {
    aroundMethod(view.Element.prototype, name, (native, element, args) => {
      const result = native.apply(element, args);
      if (args[0] === 'autofocus') noteLateAttribute(element);
      return result;
    });
  }

  const markProcessed = () => {
    isProcessed = true;
    candidates = [];
  };
  // A dialog gives the focus to its own candidate.
  for (const name of ['show', 'showModal']) {
    aroundMethod(view.HTMLDialogElement.prototype, name, (native, dialog, args) => {
      native.apply(dialog, args);
      markProcessed();
    });
  }

  run.reviews.push(() => {
    if (!isProcessed) {
      const before = present;
      present = elements.select('[autofocus]');
      candidates = present.filter((element) => candidates.includes(element) || !before.includes(element));
      // One that was passed over is a candidate again if it has been moved, and nothing tells of that.
      if (present.some((element) => !candidates.includes(element) && isAvailable(element))) run.sample('measurement');
    }
    page.awaitsAutofocus = candidates.length > 0 && !run.setup.hidden;
  });

  return {
    hasWork: () => candidates.length > 0,
    async run() {
      if (candidates.length === 0) return;
      if (hasFocusedElement(page) || Document.prototype.querySelector.call(document, ':target')) {
        markProcessed();
        return;
      }
      const available = candidates.filter(isAvailable);
      candidates = [];
      // They count in the order of their insertion, which need not be that of the document.
      if (available.length > 1) run.refuse(`\`autofocus\` on several elements that are shown (${run.setup.entry})`, null);
      else if (available.length === 1) await focus(page, available[0], markProcessed);
    },
  };
}

/** @param {Page} page */
function hasFocusedElement({ run }) {
  return Document.prototype.querySelector.call(run.document, ':focus') !== null;
}

/**
 * Runs the focusing steps as the browser does, with microtasks between the listeners.
 * @param {Page} page
 * @param {Element} element
 * @param {() => void} onFocused Is called before any listener, if the element takes the focus.
 */
async function focus(page, element, onFocused) {
  const { run, listeners } = page;
  const { closest, getBoundingClientRect, matches } = Element.prototype;
  if (!(element instanceof run.view.HTMLElement) || closest.call(element, '[onfocusin]')) {
    run.refuse(`\`autofocus\` outside HTML, or with an \`onfocusin\` attribute (${run.setup.entry})`, null);
    return;
  }
  const placeOf = () => JSON.stringify(getBoundingClientRect.call(element));
  const place = placeOf();
  const calls = listeners.mute(listeners.pathOf(element), 'focus', () => HTMLElement.prototype.focus.call(element));
  if (!hasFocusedElement(page)) return;
  onFocused();
  if (placeOf() !== place) {
    // The `scroll` event comes a frame later than in a browser.
    page.mayHaveFrameEvents = true;
    run.sample('measurement');
  }
  await listeners.deliver(calls.filter(({ event }) => event.type === 'focus'));
  if (matches.call(element, ':focus')) await listeners.deliver(calls.filter(({ event }) => event.type !== 'focus'));
}
