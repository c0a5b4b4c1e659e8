/** @import { Run } from '../run.js' */
/** @import { Tools } from '../types.js' */

/**
 * Follows listeners and observers, and waits for the events that the browser queues by itself.
 * @param {Run} run
 * @param {Tools} tools
 */
export function watchEvents(run, { announced, around, listen, onConstruct }) {
  const { apply } = Reflect;
  const reject = Promise.reject.bind(Promise);

  listen(window, 'load', (event) => {
    if (!event.isTrusted || event.target !== document) return;
    run.isLoaded = true;
    run.enter();
  });

  // Rejection events keep their order, so one of ours comes after all of the program's.
  const marker = {};
  let onMarker = () => {};
  listen(window, 'unhandledrejection', (event) => {
    if (event.reason !== marker) return run.enterTask();
    event.preventDefault();
    event.stopImmediatePropagation();
    onMarker();
  });
  /** @param {() => void} done */
  const afterRejections = (done) => {
    onMarker = done;
    reject(marker);
  };

  // Asking for animations updates styles, so that is put off until the program has nothing else to do.
  const isAnimating = () => document.getAnimations().some(({ playState }) => playState === 'running');
  const { requestAnimationFrame } = window;
  /** @param {() => void} done */
  const afterAnimations = (done) => (isAnimating() ? requestAnimationFrame(() => afterAnimations(done)) : done());
  const waitForAnimations = () => {
    if (!run.job.hidden) run.waits.set('animations', afterAnimations);
    run.waitForFrames();
  };
  around(Element.prototype, 'animate', (native, self, args) => {
    waitForAnimations();
    return apply(native, self, args);
  });

  /** @param {string} type */
  const noteListener = (type) => {
    run.listensTo.add(type);
    if (/rejection/.test(type)) run.waits.set('rejections', afterRejections);
    if (/^(animation|transition)/.test(type)) waitForAnimations();
    if (/^(scroll|resize|change|select|toggle|hashchange|popstate|pagereveal|focus)/.test(type)) run.waitForFrames();
  };
  if (run.listensTo.has('unhandledrejection')) noteListener('unhandledrejection');

  /** @param {any[]} args */
  const withAnnounced = (args) => args.map((arg, index) => (index === 1 ? announced(arg) : arg));
  around(EventTarget.prototype, 'addEventListener', (native, self, args) => {
    noteListener(String(args[0]));
    return apply(native, self, withAnnounced(args));
  });
  around(EventTarget.prototype, 'removeEventListener', (native, self, args) => apply(native, self, withAnnounced(args)));

  // There are hundreds of handler properties, so beyond those that matter for the end, only the ones mentioned.
  const mentioned = run.job.text.match(/\bon[a-z]{4,}\b/g) ?? [];
  const owners = [window, ...[Document, HTMLElement, MessagePort, AbortSignal].map(({ prototype }) => prototype)];
  /** @type {WeakMap<object, unknown>} */
  const handlers = new WeakMap();
  for (const name of new Set(['onabort', 'onunhandledrejection', 'onrejectionhandled', ...mentioned])) {
    for (const owner of owners) {
      const { get, set } = Object.getOwnPropertyDescriptor(owner, name) ?? {};
      if (!get || !set) continue;
      Object.defineProperty(owner, name, {
        get() {
          const handler = apply(get, this, []);
          return handlers.get(handler) ?? handler;
        },
        set(handler) {
          noteListener(name.slice('on'.length));
          if (typeof handler === 'function') handlers.set(announced(handler), handler);
          apply(set, this, [typeof handler === 'function' ? announced(handler) : handler]);
        },
      });
    }
  }

  /**
   * @param {string} name
   * @param {() => void} onCreate
   * @param {() => void} onCallback
   */
  const watchObserver = (name, onCreate, onCallback) =>
    onConstruct(name, onCreate, ([callback, ...rest]) => {
      /** @type {ProxyHandler<any>} */
      const traps = {
        apply(native, self, args) {
          if (run.isOver) return undefined;
          onCallback();
          return apply(native, self, args);
        },
      };
      return [typeof callback === 'function' ? new Proxy(callback, traps) : callback, ...rest];
    });
  const waitForFrames = () => run.waitForFrames();
  watchObserver('MutationObserver', () => {}, () => run.enterObserver());
  watchObserver('IntersectionObserver', waitForFrames, () => run.enterTask());
  watchObserver('ResizeObserver', waitForFrames, () => {
    run.resizeCallbacks += 1;
    run.enterTask();
  });
}
