// The program's listeners, and the firing of events that were held.
//
// When a script dispatches an event, no microtask runs between its listeners. So a held event is
// dispatched with every listener muted, which lists those that the browser would call, in order.
// Each is then called in a real task of its own.

import { aroundGetter, aroundMethod, dispatch, listen } from './natives.js';

/** @import { Run } from './run.js' */
/** @import { Callback, Location } from './types.js' */

/**
 * @typedef {object} Listener
 * @property {string} type
 * @property {any} callback
 * @property {boolean} capture
 * @property {Location | null} [at] Where it was added, if a detailed run needs to know.
 * @property {boolean} [once]
 * @property {AbortSignal} [signal]
 * @property {boolean} [isHandler] Whether it is a property such as `onload`.
 * @property {boolean} [isRemoved]
 * @property {Callback} [proxy] What the browser calls in its place.
 */

/** @typedef {{ listener: Listener, event: Event, fields: Record<string, any> }} Call */

/** The classes whose handler properties a held event can reach. */
const HANDLER_OWNERS = [
  'HTMLElement', 'SVGElement', 'Document', 'XMLHttpRequest', 'XMLHttpRequestEventTarget', 'MessagePort', 'BroadcastChannel',
  'AbortSignal', 'Animation',
];

/**
 * The browser gives an error to the window of the function that it called. So this is compiled in each frame.
 * @param {(self: any, event: Event) => unknown} call
 */
const makeProxy = (call) =>
  /** @this {any} @param {Event} event */
  function (event) {
    return call(this, event);
  };

export class Listeners {
  /** These are told of each listener, just before it is added. @type {((target: any, type: string) => void)[]} */
  watchers = [];
  /** Reports an exception that a listener threw. @type {(error: unknown) => unknown} */
  report = () => {};

  #run;
  #makeProxy;
  #NativeEvent;
  /** @type {WeakMap<EventTarget, Listener[]>} */
  #lists = new WeakMap();
  /** Where the calls go while listeners are muted. @type {Call[] | undefined} */
  #muted;
  /** What `window.event` is. @type {Event | undefined} */
  #currentEvent;

  /** @param {Run} run */
  constructor(run) {
    const { view } = run;
    this.#run = run;
    this.#NativeEvent = view.Event;
    this.#makeProxy = /** @type {typeof makeProxy} */ (view.eval(`'use strict'; (${makeProxy})`));
    aroundMethod(view.EventTarget.prototype, 'addEventListener', (native, self, args) => this.#add(native, self ?? view, args));
    aroundMethod(view.EventTarget.prototype, 'removeEventListener', (native, self, args) => {
      const listener = this.#find(self ?? view, String(args[0]), args[1], flatten(args[2]).capture);
      return listener ? this.#remove(self ?? view, listener) : native.apply(self, args);
    });
    aroundGetter(view, 'event', (read) => read() ?? this.#currentEvent);
  }

  /**
   * Whether the program has a listener or a handler for this type of event on one of `targets`.
   * @param {EventTarget[]} targets
   * @param {string} type
   */
  hears(targets, type) {
    const isListening = (/** @type {Listener} */ listener) => listener.type === type && isLive(listener);
    return targets.some((target) => this.#lists.get(target)?.some(isListening) || this.#handlerOf(target, type)?.get());
  }

  /**
   * A target and those around it, through which its events can pass.
   * @param {any} target
   * @returns {EventTarget[]}
   */
  pathOf(target) {
    const { view } = this.#run;
    if (target === view || !(target instanceof view.Node)) return [target];
    const outer = target === view.document ? view : (target.parentNode ?? (target instanceof view.ShadowRoot ? target.host : null));
    return outer ? [target, ...this.pathOf(outer)] : [target];
  }

  /**
   * Fires an event as a task of the browser's does. Gives whether it was not cancelled.
   * @param {EventTarget} target
   * @param {Event} event
   * @param {Record<string, unknown>} [fields] What the listeners see differently.
   */
  async fire(target, event, fields = {}) {
    const { type, bubbles, composed } = event;
    const probe = new this.#NativeEvent(type, { bubbles, composed });
    const calls = this.mute(this.pathOf(target), type, () => dispatch(target, probe));
    await this.deliver(calls.map((call) => ({ ...call, event, fields: { ...call.fields, ...fields } })));
    return !event.defaultPrevented;
  }

  /**
   * Lists the calls that `action` would make, which dispatches events of one type at `targets`.
   * @param {EventTarget[]} targets
   * @param {string} type
   * @param {() => void} action
   */
  mute(targets, type, action) {
    const handlers = targets.flatMap((target) => this.#handlerOf(target, type) ?? []).filter((handler) => handler.get());
    const callbacks = handlers.map((handler) => handler.get());
    // A handler that is replaced keeps its place among the listeners.
    handlers.forEach((handler, at) => handler.set(this.#proxyFor({ type, callback: callbacks[at], capture: false, isHandler: true })));
    /** @type {Call[]} */
    const calls = (this.#muted = []);
    action();
    this.#muted = undefined;
    handlers.forEach((handler, at) => handler.set(callbacks[at]));
    return calls;
  }

  /** Makes the calls that were muted. @param {Call[]} calls */
  async deliver(calls) {
    /** For each event that was stopped, whether the calls at some target are still made. @type {Map<Event, (call: Call) => boolean>} */
    const stops = new Map();
    for (const call of calls) {
      const { listener, event, fields } = call;
      if (!isLive(listener) || stops.get(event)?.(call) === false) continue;
      const isBeside = (/** @type {Call} */ other) =>
        other.fields.currentTarget === fields.currentTarget && other.listener.capture === listener.capture;
      const shown = withFields(event, {
        ...fields,
        isTrusted: true,
        stopPropagation: () => void (stops.has(event) || stops.set(event, isBeside)),
        stopImmediatePropagation: () => void stops.set(event, () => false),
      });
      await this.#callInOwnTask(listener, fields.currentTarget, shown);
    }
  }

  /**
   * @param {Listener} listener
   * @param {EventTarget} target
   * @param {any} event
   */
  async #callInOwnTask(listener, target, event) {
    const run = this.#run;
    const callback = listener.isHandler ? this.#handlerOf(target, listener.type)?.get() : listener.callback;
    if (!callback) return;
    if (listener.once) this.#remove(target, listener);
    const isOnError = listener.isHandler && target === run.view && listener.type === 'error';
    const args = isOnError ? [event.message, event.filename, event.lineno, event.colno, event.error] : [event];
    const outerEvent = this.#currentEvent;
    this.#currentEvent = event;
    const outcome = run.attempt(() => this.#call(listener, callback, target, args));
    await run.endTask();
    this.#currentEvent = outerEvent;
    if ('error' in outcome) await this.report(outcome.error);
    else if (listener.isHandler && outcome.value === Boolean(isOnError)) event.preventDefault();
  }

  /**
   * @param {Listener} listener
   * @param {any} callback
   * @param {EventTarget} target
   * @param {unknown[]} args
   */
  #call({ type, at }, callback, target, args) {
    this.#run.rule('event-dispatch');
    const call = () => (typeof callback === 'function' ? Reflect.apply(callback, target, args) : callback.handleEvent(...args));
    return this.#run.notes.call('event-dispatch', `the \`${type}\` listener`, call, at);
  }

  /**
   * @param {Callback} native
   * @param {EventTarget} target
   * @param {any[]} args
   */
  #add(native, target, args) {
    const [, callback, options] = args;
    if (Object(callback) !== callback) return native.apply(target, args);
    const type = String(args[0]);
    const { capture, once, passive, signal } = flatten(options);
    if (this.#find(target, type, callback, capture)) return undefined;
    for (const watcher of this.watchers) watcher(target, type);
    if (capture) this.#refuseChromiumsOrder(target, type);
    /** @type {Listener} */
    const listener = { type, callback, capture, once, signal, at: this.#run.setup.isDetailed ? this.#run.here() : null };
    native.call(target, type, this.#proxyFor(listener), { capture, passive, signal });
    this.#lists.set(target, [...(this.#lists.get(target) ?? []), listener]);
    return undefined;
  }

  /**
   * At a target that is no node, Chromium calls listeners in the order added, where the standard has capturing ones first.
   * @param {EventTarget} target
   * @param {string} type
   */
  #refuseChromiumsOrder(target, type) {
    const run = this.#run;
    const isPassed = (/** @type {Listener} */ listener) => listener.type === type && !listener.capture && isLive(listener);
    if (target instanceof run.view.Node || !this.#lists.get(target)?.some(isPassed)) return;
    const at = run.here();
    const what = `a capturing \`${type}\` listener after one that is not, on a target that is no node`;
    listen(target, type, (event) => event.target === target && run.refuse(what, at));
  }

  /**
   * @param {EventTarget} target
   * @param {string} type
   * @param {unknown} callback
   * @param {boolean} capture
   */
  #find(target, type, callback, capture) {
    const isSame = (/** @type {Listener} */ other) => other.type === type && other.callback === callback && other.capture === capture;
    return this.#lists.get(target)?.find((other) => isSame(other) && isLive(other));
  }

  /**
   * @param {EventTarget} target
   * @param {Listener} listener
   */
  #remove(target, listener) {
    listener.isRemoved = true;
    EventTarget.prototype.removeEventListener.call(target, listener.type, listener.proxy ?? null, listener.capture);
    this.#lists.set(target, this.#lists.get(target)?.filter((other) => other !== listener) ?? []);
  }

  /** @param {Listener} listener */
  #proxyFor(listener) {
    const run = this.#run;
    listener.proxy = this.#makeProxy((currentTarget, event) => {
      if (this.#muted) {
        const path = event.composedPath();
        const { target, eventPhase } = event;
        const fields = { target, srcElement: target, currentTarget, eventPhase, composedPath: () => path };
        this.#muted.push({ listener, event, fields });
        return;
      }
      if (run.isOver) return;
      if (listener.once) this.#remove(currentTarget, listener);
      run.depth += 1;
      try {
        this.#call(listener, listener.callback, currentTarget, [event]);
      } finally {
        run.depth -= 1;
      }
    });
    return listener.proxy;
  }

  /**
   * The browser's own accessors of a handler property, which a library may have replaced in the frame.
   * @param {any} target
   * @param {string} type
   */
  #handlerOf(target, type) {
    const { view } = this.#run;
    const classes = HANDLER_OWNERS.filter((name) => target instanceof view[name]);
    const owners = target === view ? [window] : classes.map((name) => Reflect.get(window, name).prototype);
    const { get, set } = owners.map((owner) => Object.getOwnPropertyDescriptor(owner, `on${type}`)).find(Boolean) ?? {};
    if (!get || !set) return undefined;
    return { get: () => get.call(target), set: (/** @type {unknown} */ value) => set.call(target, value) };
  }
}

/** @param {Listener} listener */
function isLive(listener) {
  return !listener.isRemoved && !listener.signal?.aborted;
}

/** @param {any} options The third argument of `addEventListener`. */
function flatten(options) {
  const { capture, once, passive, signal } = Object(options) === options ? options : /** @type {any} */ ({ capture: options });
  return { capture: Boolean(capture), once: Boolean(once), passive, signal };
}

/**
 * An event that shows `fields` in place of its own.
 * @param {Event} event
 * @param {Record<string | symbol, unknown>} fields
 */
function withFields(event, fields) {
  return new Proxy(event, {
    get(_, key) {
      if (Object.hasOwn(fields, key)) return fields[key];
      const value = Reflect.get(event, key);
      return typeof value === 'function' && key in Event.prototype && key !== 'constructor' ? value.bind(event) : value;
    },
    set: (_, key, value) => Reflect.set(event, key, value),
  });
}
