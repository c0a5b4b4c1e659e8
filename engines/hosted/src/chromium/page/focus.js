// "Focus fixup": an element that is disabled or hidden while it has the focus loses it in a frame.
//
// Chromium does that in its own next frame, which cannot be held. So that every run does the same,
// that frame is waited for at once. A later one would be right too, so the run counts as a sample.

import { nextFrame } from '../turns.js';
import { listen } from './natives.js';

/** @import { Page } from './types.js' */

/** Whether an element is shown and enabled, without which it cannot have the focus. @param {Element} element */
export function isAvailable(element) {
  const { checkVisibility, matches } = Element.prototype;
  return !matches.call(element, ':disabled, [inert], [inert] *') && checkVisibility.call(element, { visibilityProperty: true });
}

/** @param {Element} element */
function hasBecomeUnfocusable(element) {
  return element.isConnected && !isAvailable(element);
}

/** @param {Page} page */
export function awaitFocusFixup({ run }) {
  /** The element that has the focus, or has lost it to a fixup since the last review. @type {Element | undefined} */
  let focused;
  listen(run.view, 'focusin', (event) => {
    if (event.isTrusted) [focused] = event.composedPath();
  });
  listen(run.view, 'focusout', (event) => {
    if (event.isTrusted && focused && !hasBecomeUnfocusable(focused)) focused = undefined;
  });
  run.reviews.push(async () => {
    if (!focused || !hasBecomeUnfocusable(focused)) return;
    focused = undefined;
    run.sample('measurement');
    // The fixup follows the frame's callbacks.
    await nextFrame();
    await run.endTask();
  });
}
