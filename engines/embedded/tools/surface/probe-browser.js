// Posts, as JSON, the members that this browser has.

/** @type {any} */
const root = window;

/** @type {Record<string, Record<string, string>>} */
const surface = {};

/**
 * @param {string} owner
 * @param {any[]} holders objects whose own members count
 * @param {boolean} [readable] whether getters can be called, and their results are the same in every page
 */
function record(owner, holders, readable = true) {
  const members = (surface[owner] ??= {});
  for (const holder of holders.filter(Boolean)) {
    for (const [name, property] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      const automatic = typeof holder === 'function' && ['name', 'length', 'prototype', 'arguments', 'caller'].includes(name);
      if (automatic || name === 'constructor' || !/^[\w$]+$/.test(name)) continue;
      let value = property.value;
      try {
        if (readable) value = holders[0][name];
      } catch {
        // A getter that throws counts as a primitive.
      }
      // A stand-in could not be compared with the window, as `top` often is.
      const isObject = typeof value === 'object' && value !== null && value !== window;
      members[name] = typeof value === 'function' ? 'f' : isObject ? 'o' : 'v';
    }
  }
}

/** @param {any} object @returns {any[]} */
const chain = (object) => (object && object !== Object.prototype ? [object, ...chain(Object.getPrototypeOf(object))] : []);

record('globalThis', chain(window));
for (const name of ['JSON', 'Math', 'console', 'performance']) record(name, chain(root[name]));

const classes = `
  Array Error Iterator Map Number Object Promise RegExp Set String Symbol WeakMap
  AbortController AbortSignal BroadcastChannel DOMException EventTarget IdleDeadline MessageChannel MessagePort
  Response Scheduler TaskController TaskSignal
  CustomEvent ErrorEvent Event FocusEvent InputEvent KeyboardEvent MessageEvent MouseEvent PageTransitionEvent
  PointerEvent PromiseRejectionEvent SubmitEvent TaskPriorityChangeEvent UIEvent
  CharacterData Comment Document DocumentFragment DocumentType Element HTMLDocument Node Text
  DOMRect DOMRectReadOnly DOMTokenList HTMLCollection NodeList
  IntersectionObserver IntersectionObserverEntry MutationObserver MutationRecord
  ResizeObserver ResizeObserverEntry ResizeObserverSize`.trim().split(/\s+/);
const elements = `
  Anchor Body BR Button Div DList Form Head Heading HR Html Input Label LI Link Meta OList Paragraph Pre Quote Script
  Span Style Table TableCell TableRow TableSection TextArea Title UList`.trim().split(/\s+/);
for (const name of [...classes, 'HTMLElement', ...elements.map((kind) => `HTML${kind}Element`)]) {
  record(name, [root[name]]);
  record(`${name}.prototype`, [root[name]?.prototype], false);
}
record('Event.prototype', [new Event('')], false);
record('Document.prototype', [document], false);
// Browsers keep the CSS properties in different places.
record('CSSStyleDeclaration.prototype', chain(document.createElement('div').style), false);

fetch('/', { method: 'POST', body: JSON.stringify(surface) });
