// Grouping, and lists that are too long to show at once.

import { h } from '../shared/dom.js';

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} keyOf
 */
export function groupBy(items, keyOf) {
  return [...Map.groupBy(items, keyOf).values()];
}

/**
 * The first of `items`, and a button that adds more of them.
 * @template T
 * @param {T[]} items
 * @param {number} atFirst
 * @param {(item: T) => HTMLElement} build
 * @returns {HTMLElement[]}
 */
export function unfolding(items, atFirst, build) {
  const shown = items.slice(0, atFirst).map(build);
  if (items.length <= atFirst) return shown;
  const unfold = () => {
    const added = unfolding(items.slice(atFirst), atFirst * 5, build);
    more.replaceWith(...added);
    // The button had the focus, which would otherwise go back to the top of the page.
    added[0].tabIndex = -1;
    added[0].focus();
  };
  const more = h('li', { class: 'more' }, h('button', { type: 'button', class: 'link', onclick: unfold }, `${items.length - atFirst} more`));
  return [...shown, more];
}
