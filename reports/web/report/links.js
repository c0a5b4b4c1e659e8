// Links within the page. `main.js` acts on a click, so that it can keep the reader's place.

import { addressWith } from '../shared/address.js';
import { h } from '../shared/dom.js';
import { nothingBut } from './filters.js';

/**
 * A link that replaces every filter, and goes to a section.
 * @param {'causes' | 'cases'} section
 * @param {import('./types').Parts} filters
 * @param {...import('../shared/dom.js').Child} children
 */
export function filterLink(section, filters, ...children) {
  return h('a', { href: addressWith(nothingBut(filters)), 'data-section': section }, ...children);
}

/**
 * A link that opens a case, and keeps whatever filters are set when it is clicked.
 * @param {string} id
 * @param {...import('../shared/dom.js').Child} children
 */
export function caseLink(id, ...children) {
  return h('a', { href: addressWith(nothingBut({ case: id })), 'data-case': id }, ...children);
}

/**
 * The link of ours that a plain click is on. With a modifier key, the click is the browser's.
 * @param {MouseEvent} event
 */
export function clickedLink({ target, altKey, ctrlKey, metaKey, shiftKey }) {
  const link = target instanceof Element && target.closest('a[data-section], a[data-case]');
  return link instanceof HTMLAnchorElement && !(altKey || ctrlKey || metaKey || shiftKey) ? link : null;
}
