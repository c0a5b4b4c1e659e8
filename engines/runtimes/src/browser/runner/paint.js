// Logs the text that each frame shows.

/** @import { Run } from './run.js' */
/** @import { FrameWindow } from './types.js' */

/** Deeper than any element of a program's, and with a level to spare for each round of observers. */
const FIRST_MARKER_DEPTH = 64;
const MARKERS = 32;

/**
 * Resize observers are the last script that a frame runs. Ours lives in a document after the
 * program's, so it comes last in each round. While the program's own observers are being called,
 * it asks for another round, by resizing a marker that lies deeper still.
 * @param {Run} run
 * @param {string} selector
 * @param {string} markup
 * @returns {Promise<HTMLIFrameElement>} The watcher's own frame.
 */
export async function watchPaint(run, selector, markup) {
  const frame = Object.assign(document.createElement('iframe'), { className: 'paint', srcdoc: '<!doctype html>' });
  document.body.append(frame);
  await new Promise((resolve) => (frame.onload = resolve));
  const view = /** @type {FrameWindow} */ (frame.contentWindow);

  /** @param {Document | undefined} page */
  const textOf = (page) => page?.querySelector(selector)?.textContent;
  /** @type {string | null | undefined} */
  let shown;
  try {
    shown = textOf(new DOMParser().parseFromString(markup, 'text/html'));
  } catch {
    run.refuse(`watching \`${selector}\`, which is not a selector`);
  }

  const markers = nest(view.document.body, FIRST_MARKER_DEPTH + MARKERS).slice(FIRST_MARKER_DEPTH);
  let round = 0;
  let resizeCallbacks = 0;
  const requestRound = () => {
    const { style } = markers[round];
    style.width = style.width === '1px' ? '2px' : '1px';
  };
  const observer = new view.ResizeObserver(() => {
    if (run.isOver) return;
    if (resizeCallbacks !== run.resizeCallbacks) {
      resizeCallbacks = run.resizeCallbacks;
      round += 1;
      return round < MARKERS ? requestRound() : run.refuse('watching paints under so many rounds of resize observers');
    }
    const text = textOf(run.view?.document);
    if (typeof text === 'string' && text !== shown) run.print(`[paint] ${(shown = text)}`);
  });
  for (const marker of markers) observer.observe(marker);

  const onFrame = () => {
    round = 0;
    requestRound();
    if (!run.isOver) view.requestAnimationFrame(onFrame);
  };
  onFrame();
  run.waitForFrames();
  return frame;
}

/**
 * @param {HTMLElement} root
 * @param {number} depth
 */
function nest(root, depth) {
  let parent = root;
  return Array.from({ length: depth }, () => {
    parent = parent.appendChild(root.ownerDocument.createElement('div'));
    parent.style.cssText = 'width: 1px; height: 1px';
    return parent;
  });
}
