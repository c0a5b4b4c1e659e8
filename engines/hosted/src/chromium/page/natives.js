// Standing in for a frame's functions, and using the real ones.
//
// The driver lives in the page that stays open, so it is compiled once. That page's prototypes work
// on a frame's objects too, and no program can patch them.

/** @import { Callback, Outcome } from './types.js' */

const { apply } = Reflect;

/**
 * Puts `call` in the place of a method, if there is one. A proxy keeps the look of native code.
 * @param {any} owner
 * @param {string | symbol} name
 * @param {(native: Callback, self: any, args: any[]) => any} call
 */
export function aroundMethod(owner, name, call) {
  if (typeof owner?.[name] === 'function') owner[name] = new Proxy(owner[name], { apply: call });
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(read: () => any, self: any) => any} get
 */
export function aroundGetter(owner, name, get) {
  const native = Object.getOwnPropertyDescriptor(owner, name)?.get;
  if (!native) return;
  Object.defineProperty(owner, name, {
    get() {
      return get(() => apply(native, this, []), this);
    },
  });
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(self: any, value: any) => void} seen Is called once the value has been set.
 */
export function afterSetter(owner, name, seen) {
  const native = Object.getOwnPropertyDescriptor(owner, name)?.set;
  if (!native) return;
  Object.defineProperty(owner, name, {
    set(value) {
      apply(native, this, [value]);
      seen(this, value);
    },
  });
}

/**
 * Puts `construct` in the place of a global class's constructor.
 * @param {any} view
 * @param {string} name
 * @param {(make: (args: any[]) => any, args: any[]) => object} construct
 */
export function aroundConstructor(view, name, construct) {
  view[name] = new Proxy(view[name], {
    construct: (native, args, subclass) => construct((given) => Reflect.construct(native, given, subclass), args),
  });
  view[name].prototype.constructor = view[name];
}

/**
 * Shows each new instance of a global class to `seen`.
 * @param {any} view
 * @param {string} name
 * @param {(made: any, args: any[]) => void} seen
 */
export function afterConstructor(view, name, seen) {
  aroundConstructor(view, name, (make, args) => {
    const made = make(args);
    seen(made, args);
    return made;
  });
}

/**
 * Adds a listener that the program knows nothing of.
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: any) => void} listener
 */
export function listen(target, type, listener) {
  EventTarget.prototype.addEventListener.call(target, type, listener, true);
}

/**
 * Takes the events of this type that the browser fires, so that no later listener gets them.
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: any) => void} [take]
 */
export function intercept(target, type, take) {
  listen(target, type, (event) => {
    if (!event.isTrusted) return;
    withhold(event);
    take?.(event);
  });
}

/** @param {Event} event */
export function withhold(event) {
  Event.prototype.stopImmediatePropagation.call(event);
}

/**
 * @param {EventTarget} target
 * @param {Event} event
 */
export function dispatch(target, event) {
  EventTarget.prototype.dispatchEvent.call(target, event);
}

/**
 * How a frame's promise settles. To await it would call its `then`, which the program may have replaced.
 * @param {Promise<unknown>} promise
 * @returns {Promise<Outcome>}
 */
export function outcomeOf(promise) {
  return new Promise((resolve) => {
    Promise.prototype.then.call(promise, (value) => resolve({ value }), (error) => resolve({ error }));
  });
}

/**
 * Resolves in a real task of its own, once the browser has run every task that it has queued.
 * @returns {Promise<void>}
 */
export function drainTasks() {
  return scheduler.postTask(() => {}, { priority: 'background' });
}

/**
 * Waits for something that another of the browser's processes is working on.
 * @param {() => boolean} isDone
 */
export async function waitUntil(isDone) {
  while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 1));
}
