// Faults in a browser's loop. They are tried on Chromium.

/* global fault, halveDelay, replace, settleLate, callLate, deferCall, doNothing, batched, nextMicrotask */

const timeout = setTimeout.bind(window);
const nextFrame = requestAnimationFrame.bind(window);
const listen = EventTarget.prototype.addEventListener;

/** Passes every timeout's delay through `change`. */
function changeDelays(change) {
  replace(window, 'setTimeout', (set, callback, delay, ...args) => set(callback, change(delay), ...args));
}

/** An observer's callback passes through `defer`. */
function observeLate(name, defer) {
  window[name] = class extends window[name] {
    constructor(callback, options) {
      super((...args) => defer(() => callback(...args)), options);
    }
  };
}

/** Listeners for `type` in the window `view` hear of it through `defer`. */
function listenLate(type, defer, view = window) {
  replace(view.EventTarget.prototype, 'addEventListener', function (_, heard, listener, options) {
    const late = (event) => defer(() => listener.call(this, event));
    listen.call(this ?? view, heard, heard === type ? late : listener, options);
  });
}

fault('microtask-as-task', 'microtask-checkpoint', 'queueMicrotask', () => callLate(window, 'queueMicrotask', timeout));
fault('no-checkpoint-between-timers', 'microtask-checkpoint', 'setTimeout', () => {
  const due = [];
  replace(window, 'setTimeout', (set, callback, delay, ...args) => {
    if (delay) return set(callback, delay, ...args);
    due.push(callback);
    return set(() => due.splice(0).forEach((each) => each()));
  });
});

fault('longer-timers-early', 'timer-order', 'setTimeout', () => changeDelays((delay) => (delay > 1 ? 0 : 20)));
fault('first-timer-a-task-late', 'timer-order', 'setTimeout', () => {
  let timers = 0;
  replace(window, 'setTimeout', (set, callback, ...rest) => set(timers++ ? callback : () => timeout(callback), ...rest));
});
fault('delay-does-not-wrap', 'timer-conversion', '2 **', () => changeDelays((delay) => (delay >= 2 ** 31 ? 300 : delay)));
fault('fraction-rounds-up', 'timer-conversion', 'setTimeout', () => changeDelays(Math.ceil));
fault('nesting-is-not-clamped', 'timer-nesting', 'setTimeout', () => {
  const { port1, port2 } = new MessageChannel();
  const due = [];
  port1.onmessage = () => due.shift()();
  callLate(window, 'setTimeout', (callback) => port2.postMessage(due.push(callback)));
});
fault('clear-timeout-late', 'interval-rearm', 'clearTimeout', () => deferCall(window, 'clearTimeout', timeout));
fault('clear-interval-late', 'interval-rearm', 'clearInterval', () => deferCall(window, 'clearInterval', (clear) => timeout(clear, 30)));
fault('interval-a-task-late', 'interval-rearm', 'setInterval', () => callLate(window, 'setInterval', timeout));
fault('signal-timeout-early', 'timer-order', 'AbortSignal.timeout(0)', () => {
  replace(AbortSignal, 'timeout', (start, delay) => {
    if (delay > 0) return start(delay);
    const controller = new AbortController();
    nextMicrotask(() => controller.abort());
    return controller.signal;
  });
});

fault('window-message-early', 'task-sources', 'postMessage', () => {
  window.postMessage = (data) => nextMicrotask(() => dispatchEvent(new MessageEvent('message', { data })));
});
fault('window-message-late', 'idle-callbacks', 'postMessage', () => deferCall(window, 'postMessage', (post) => timeout(post, 60)));
fault('port-message-early', 'message-order', 'MessageChannel', () => {
  const twins = new WeakMap();
  window.MessageChannel = class extends MessageChannel {
    constructor() {
      super();
      twins.set(this.port1, this.port2).set(this.port2, this.port1);
    }
  };
  replace(MessagePort.prototype, 'postMessage', function (post, data, ...rest) {
    const twin = twins.get(this);
    if (!twin?.onmessage) return post(data, ...rest);
    nextMicrotask(() => twin.dispatchEvent(new MessageEvent('message', { data })));
  });
});
fault('listening-starts-a-port', 'message-order', '.start()', () => {
  replace(EventTarget.prototype, 'addEventListener', function (add, ...args) {
    add(...args);
    if (this instanceof MessagePort) this.start();
  });
});
fault('broadcast-posts-late', 'message-order', 'BroadcastChannel', () => deferCall(BroadcastChannel.prototype, 'postMessage', nextMicrotask));

fault('dispatch-late', 'event-dispatch', 'dispatchEvent', () => deferCall(EventTarget.prototype, 'dispatchEvent', nextMicrotask));
fault('click-late', 'event-dispatch', '.click()', () => deferCall(HTMLElement.prototype, 'click', nextMicrotask));
fault('focus-late', 'event-dispatch', '.focus()', () => deferCall(HTMLElement.prototype, 'focus', timeout));
fault('removal-late', 'event-dispatch', 'removeEventListener', () => deferCall(EventTarget.prototype, 'removeEventListener', nextMicrotask));
fault('no-checkpoint-between-listeners', 'user-input', "'click'", () => {
  const together = batched(timeout);
  listenLate('click', (call) => (window.event.isTrusted ? together(call) : call()));
});
fault('error-event-late', 'error-reporting', "'error'", () => listenLate('error', nextMicrotask));
fault('report-error-late', 'error-reporting', 'reportError', () => deferCall(window, 'reportError', nextMicrotask));
fault('unhandled-event-late', 'rejection-events', "'unhandledrejection'", () => listenLate('unhandledrejection', timeout));
fault('handled-event-late', 'rejection-events', "'rejectionhandled'", () => listenLate('rejectionhandled', (call) => timeout(call, 30)));
fault('content-loaded-late', 'script-order', 'DOMContentLoaded', () => listenLate('DOMContentLoaded', (call) => timeout(call, 30)));

fault('mutations-a-microtask-late', 'mutation-observers', 'MutationObserver', () => observeLate('MutationObserver', nextMicrotask));
fault('take-records-takes-none', 'mutation-observers', 'takeRecords', () => {
  MutationObserver.prototype.takeRecords = () => [];
});
fault('disconnect-late', 'mutation-observers', '.disconnect()', () => deferCall(MutationObserver.prototype, 'disconnect', nextMicrotask));

fault('frame-callback-after-paint', 'animation-frames', 'requestAnimationFrame', () => callLate(window, 'requestAnimationFrame', timeout));
fault('no-checkpoint-between-frame-callbacks', 'animation-frames', 'requestAnimationFrame', () => {
  window.requestAnimationFrame = batched(nextFrame);
});
fault('nested-frame-callback-early', 'animation-frames', 'requestAnimationFrame', () => {
  let frameTime;
  replace(window, 'requestAnimationFrame', (request, callback) => {
    if (frameTime) return nextMicrotask(callback.bind(window, frameTime));
    return request((time) => {
      frameTime = time;
      callback(time);
      frameTime = undefined;
    });
  });
});
fault('frame-timestamps-differ', 'animation-frames', 'requestAnimationFrame', () => {
  let callbacks = 0;
  replace(window, 'requestAnimationFrame', (request, callback) => request((time) => callback(time + callbacks++ / 10)));
});
fault('cancel-frame-does-nothing', 'animation-frames', 'cancelAnimationFrame', () => doNothing(window, 'cancelAnimationFrame'));
fault('frames-while-hidden', 'hidden-pages', 'requestAnimationFrame', () => {
  replace(window, 'requestAnimationFrame', (request, callback) => (document.hidden ? timeout(callback) : request(callback)));
});
fault('resize-a-task-late', 'resize-observers', 'ResizeObserver', () => observeLate('ResizeObserver', timeout));
fault('intersection-early', 'intersection-observers', 'IntersectionObserver', () => {
  window.IntersectionObserver = class {
    constructor(callback) {
      this.observe = (target) => nextFrame(() => callback([{ target, isIntersecting: true }], this));
      this.disconnect = this.unobserve = () => {};
    }
  };
});
fault('geometry-is-cached', 'forced-layout', 'offset', () => {
  for (const name of ['offsetWidth', 'offsetHeight']) {
    const { get } = Object.getOwnPropertyDescriptor(HTMLElement.prototype, name);
    let cached;
    Object.defineProperty(HTMLElement.prototype, name, {
      get() {
        return (cached ??= get.call(this));
      },
    });
  }
});

fault('idle-callback-early', 'idle-callbacks', 'requestIdleCallback', () => {
  window.requestIdleCallback = (callback) => timeout(callback, 0, { didTimeout: false, timeRemaining: () => 50 });
  window.cancelIdleCallback = clearTimeout;
});
fault('cancel-idle-does-nothing', 'idle-callbacks', 'cancelIdleCallback', () => doNothing(window, 'cancelIdleCallback'));

fault('priority-is-ignored', 'scheduler-priority', 'priority', () => {
  replace(scheduler, 'postTask', (post, callback, options) => post(callback, { ...options, priority: 'user-visible' }));
});
fault('posted-task-settles-late', 'scheduler-priority', 'postTask', () => settleLate(scheduler, 'postTask'));
fault('yield-late', 'scheduler-priority', 'scheduler.yield', () => {
  scheduler.yield = () => scheduler.postTask(() => {});
});
fault('yield-early', 'scheduler-priority', 'scheduler.yield', () => {
  scheduler.yield = () => Promise.resolve();
});
fault('set-priority-late', 'scheduler-priority', 'setPriority', () => deferCall(TaskController.prototype, 'setPriority', timeout));

fault('aborted-fetch-late', 'fetch-tasks', 'abort', () => settleLate(window, 'fetch'));
fault('body-early', 'fetch-tasks', 'response.', () => {
  replace(window, 'fetch', async (start, ...args) => {
    const response = await start(...args);
    const text = await response.text();
    return Object.assign(response, { text: async () => text, json: async () => JSON.parse(text) });
  });
});

fault('timeout-early', 'minimum-delay', 'setTimeout(report', () => halveDelay(window, 'setTimeout', 1));
fault('interval-early', 'minimum-delay', 'round * 97', () => halveDelay(window, 'setInterval', 1));
fault('signal-early', 'minimum-delay', 'timeout(200)', () => halveDelay(AbortSignal, 'timeout', 0));
fault('posted-task-early', 'minimum-delay', 'delay: 200', () => {
  replace(scheduler, 'postTask', (original, task, options) => original(task, { ...options, delay: (options?.delay ?? 0) / 2 }));
});

/** Patches the window of each iframe, once it has loaded. */
function inEachIframe(patch) {
  document.addEventListener('load', ({ target }) => target.contentWindow && patch(target.contentWindow), true);
}

fault('worker-message-cloned-late', 'web-workers', 'message.text', () => deferCall(Worker.prototype, 'postMessage', nextMicrotask));
fault('no-checkpoint-between-worker-listeners', 'web-workers', 'first listener', () => {
  const listeners = [];
  replace(Worker.prototype, 'addEventListener', (add, type, listener) => {
    if (listeners.push(listener) === 1) add(type, (event) => listeners.forEach((each) => each(event)));
  });
});
fault('iframe-load-late', 'child-frames', 'append returned', () => {
  Object.defineProperty(HTMLIFrameElement.prototype, 'onload', {
    set(handler) {
      this.addEventListener('load', () => nextMicrotask(handler));
    },
  });
});
fault('iframe-removed-late', 'child-frames', 'parent timer', () => deferCall(Element.prototype, 'remove', (remove) => timeout(remove, 15)));
fault('resize-late', 'window-changes', "'resize'", () => inEachIframe((view) => listenLate('resize', timeout, view)));
fault('media-change-late', 'window-changes', 'matchMedia', () => inEachIframe((view) => listenLate('change', timeout, view)));
fault('finish-event-late', 'animation-events', 'finish event', () => listenLate('finish', timeout));
fault('animation-finishes-late', 'animation-events', 'animation.finish()', () => deferCall(Animation.prototype, 'finish', nextMicrotask));
fault('transition-run-late', 'animation-events', 'transitionend', () => listenLate('transitionrun', timeout));
fault('stream-read-late', 'web-stream-reads', '.read().then', () => settleLate(ReadableStreamDefaultReader.prototype, 'read'));
