// Notices listeners for those of the browser's own tasks that are left out at first. See interests.rs.

import { afterSetter, aroundGetter } from './natives.js';

/** @import { Page } from './types.js' */

/** What a listener on the window or the document attends to. @type {Record<string, string[]>} */
const OF_THE_PAGE = {
  readystatechange: ['end of parsing', 'load'],
  DOMContentLoaded: ['content loaded'],
  load: ['load'],
  pageshow: ['load'],
  unhandledrejection: ['rejections'],
  rejectionhandled: ['rejections'],
};

/** The events of each stage of input that can be joined to another. */
export const INPUT_EVENTS = {
  'mouse down': [
    'pointerover', 'pointerenter', 'pointerout', 'pointerleave', 'mouseover', 'mouseenter', 'mouseout', 'mouseleave',
    'pointerdown', 'mousedown', 'selectstart', 'change', 'blur', 'focusout', 'focus', 'focusin',
  ],
  'key press': ['keypress', 'beforeinput', 'input'],
  'key up': ['keyup'],
};

/** @param {Page} page */
export function noticeInterests({ run, listeners }) {
  const { view, document } = run;
  /** @param {string} type */
  const noticeOfPage = (type) => OF_THE_PAGE[type].forEach((interest) => run.notice(interest));

  listeners.watchers.push((target, type) => {
    const isOfPage = target === view || (target === document && type !== 'load');
    if (isOfPage && Object.hasOwn(OF_THE_PAGE, type)) noticeOfPage(type);
  });
  // These find the handler properties and attributes.
  run.reviews.push(() => {
    for (const type of Object.keys(OF_THE_PAGE)) {
      if (listeners.hears([type === 'readystatechange' ? document : view], type)) noticeOfPage(type);
    }
  });
  if (run.setup.input.length === 0) return;

  for (const [interest, types] of Object.entries(INPUT_EVENTS)) {
    listeners.watchers.push((target, type) => types.includes(type) && run.notice(interest));
    for (const owner of [view, view.Document.prototype, view.HTMLElement.prototype]) {
      for (const type of types) afterSetter(owner, `on${type}`, () => run.notice(interest));
    }
  }
  aroundGetter(view.Document.prototype, 'activeElement', (read) => {
    run.notice('mouse down');
    return read();
  });
}
