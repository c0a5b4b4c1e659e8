// Lets the browser measure observed elements, at the moment that the loop says.

/**
 * Numbers that change whenever an element's size or place may have, or those of what clips it.
 * @param {Element} element
 * @returns {string}
 */
export function geometryOf(element) {
  const { x, y, width, height } = Element.prototype.getBoundingClientRect.call(element);
  const outer = element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host;
  return [x, y, width, height, sizeOf(element), outer ? geometryOf(outer) : element.isConnected].join();
}

/** Text that changes whenever one of an element's boxes changes its size. @param {Element} element */
export function sizeOf(element) {
  if (!Element.prototype.checkVisibility.call(element)) return '';
  const { width, height, padding, borderWidth, boxSizing } = getComputedStyle(element);
  return [width, height, padding, borderWidth, boxSizing, element.clientWidth, element.clientHeight].join();
}

/**
 * The entries that a new real observer gives in the next real frame.
 * @template Entry
 * @param {(callback: (entries: Entry[]) => void) => { disconnect(): void }} observe
 * @returns {Promise<Entry[]>}
 */
export function firstEntries(observe) {
  return new Promise((resolve) => {
    const observer = observe((entries) => {
      observer.disconnect();
      resolve(Array.prototype.slice.call(entries));
    });
  });
}
