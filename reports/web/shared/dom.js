// Builds elements. Strings only ever become text nodes, so users' text stays text.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * An element. A function under `onclick` or the like listens; `false` and `null` leave a thing out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? '' : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces the children of `parent`.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(2)) {
    if (child !== false && child != null) parent.append(child instanceof Node ? child : visible(String(child)));
  }
  return parent;
}

/**
 * `text` with control characters, and those that reorder the text around them, spelt out.
 * @param {string} text
 */
function visible(text) {
  const spell = (/** @type {string} */ character) => `\\u{${character.charCodeAt(0).toString(16)}}`;
  return text.replace(/[^\P{Cc}\n\t]|[\u2028-\u202e\u2066-\u2069]/gu, spell);
}

/**
 * An element of the page's template.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * The data that loopcheck wrote into the page.
 * @returns {any}
 */
export function pageData() {
  return JSON.parse(byId('data').textContent);
}

/**
 * Whether a key press belongs to the browser or to a field, and so is no shortcut of ours.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor(event) {
  const inField = event.target instanceof Element && event.target.matches('input[type=search], select, textarea');
  return inField || event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented;
}

/**
 * Scrolls `box`, and never the page, until `child` shows.
 * @param {HTMLElement} box
 * @param {Element} child
 */
export function keepInView(box, child) {
  const [outer, inner] = [box, child].map((element) => element.getBoundingClientRect());
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 3;
}
