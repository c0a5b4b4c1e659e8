// Logs the text that each frame shows.

/** @import { Run } from './run.js' */
/** @import { FrameWindow } from './types.js' */

/** Deeper than any element of a program's, and with a level to spare for each round of observers. */
const FIRST_MARKER_DEPTH = 64;
const MARKERS = 32;

/**
 * Resize observers are the last script that a frame runs, in rounds that each reach only deeper
 * elements. Ours asks for another round, by resizing a deeper marker, until one passes in which
 * none of the program's is called. Call this before the program's window is instrumented.
 * @param {Run} run
 * @param {FrameWindow} view
 * @param {string} selector
 * @param {string} markup
 */
export function watchPaint(run, view, selector, markup) {
  const requestFrame = view.requestAnimationFrame.bind(view);
  /** @param {Document} page */
  const textOf = (page) => page.querySelector(selector)?.textContent;
  /** @type {string | null | undefined} */
  let shown;
  try {
    shown = textOf(new DOMParser().parseFromString(markup, 'text/html'));
  } catch {
    return run.refuse(`watching \`${selector}\`, which is not a selector`);
  }
  const paint = () => {
    const text = textOf(view.document);
    // The parser can pause in the middle of the element's first text.
    const isBeingParsed = view.document.readyState === 'loading' && (run.job.otherScripts || !run.hasEntered);
    if (typeof text !== 'string' || (isBeingParsed && shown?.startsWith(text))) return;
    if (text === shown) return;
    shown = text;
    run.print(`[paint] ${text}`);
  };

  // Resizing a marker dirties its document's layout, so where that is counted it needs another.
  // Only Chromium counts, and its rounds span all documents.
  const home = run.job.layout ? newView() : view;
  const markers = addMarkers(home.document);
  /** @type {number | undefined} Undefined between frames. */
  let round;
  let resizeCallbacks = 0;
  /** @param {number} next */
  const requestRound = (next) => {
    if (next === MARKERS) return run.refuse('watching paints under so many rounds of resize observers');
    round = next;
    const { style } = markers[round];
    style.width = style.width === '1px' ? '2px' : '1px';
  };
  const observer = new home.ResizeObserver(() => {
    if (round === undefined) return;
    const isSettled = round > 0 && resizeCallbacks === run.resizeCallbacks;
    resizeCallbacks = run.resizeCallbacks;
    if (!isSettled) return requestRound(round + 1);
    round = undefined;
    paint();
  });
  for (const marker of markers) observer.observe(marker);

  const onFrame = () => {
    requestRound(0);
    requestFrame(onFrame);
  };
  requestFrame(onFrame);
  run.waitForFrames();
}

function newView() {
  const frame = Object.assign(document.createElement('iframe'), { className: 'paint' });
  return /** @type {FrameWindow} */ (document.body.appendChild(frame).contentWindow);
}

/**
 * Nested elements in a closed shadow tree, outside the body, where no selector or observer finds them.
 * @param {Document} page
 */
function addMarkers(page) {
  const host = page.documentElement.appendChild(page.createElement('loopcheck-paint'));
  host.style.cssText = 'position: fixed; visibility: hidden';
  /** @type {ShadowRoot | HTMLElement} */
  let parent = host.attachShadow({ mode: 'closed' });
  const nested = Array.from({ length: FIRST_MARKER_DEPTH + MARKERS }, () => {
    const element = page.createElement('div');
    parent.append(element);
    parent = element;
    element.style.cssText = 'width: 1px; height: 1px';
    return element;
  });
  return nested.slice(FIRST_MARKER_DEPTH);
}
