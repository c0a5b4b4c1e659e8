/** @import { Run } from '../run.js' */
/** @import { Tools, Work } from '../types.js' */

/**
 * Counts fetches, reads, loads and other promises that the browser settles from a task.
 * @param {Run} run
 * @param {Tools} tools
 */
export function watchLoading(run, { around, listen }) {
  const { apply } = Reflect;
  const NativePromise = Promise;
  const { then } = Promise.prototype;
  const reject = Promise.reject.bind(Promise);
  const globals = /** @type {any} */ (window);

  /** @type {WeakMap<object, Promise<unknown>>} */
  const originals = new WeakMap();

  // The program gets the browser's own promise, since a derived one would settle a microtask late.
  // Our reaction makes it count as handled, so a stand-in is rejected in its place. Both `then` and
  // `await` read `constructor`, which tells us when the program has handled it.
  /** @param {Promise<unknown>} promise */
  const track = (promise) => {
    const work = {};
    let isHandled = false;
    /** @type {Promise<unknown> | undefined} */
    let standIn;
    const settle = () => {
      run.pending.delete(work);
      run.enterTask();
    };
    /** @param {unknown} reason */
    const fail = (reason) => {
      settle();
      if (isHandled) return;
      standIn = reject(reason);
      originals.set(standIn, promise);
    };
    run.pending.add(work);
    apply(then, promise, [settle, fail]);
    const get = () => {
      isHandled = true;
      if (standIn) apply(then, standIn, [undefined, () => {}]);
      return NativePromise;
    };
    return Object.defineProperty(promise, 'constructor', { get, configurable: true });
  };
  for (const type of ['unhandledrejection', 'rejectionhandled']) {
    listen(window, type, (event) => {
      if (originals.has(event.promise)) Object.defineProperty(event, 'promise', { value: originals.get(event.promise) });
    });
  }

  // The site knows its browser by a cookie, and has no other use for credentials.
  around(window, 'fetch', (native, self, args) => {
    const [input, options] = args;
    const omitsCookies = (options?.credentials ?? input?.credentials) === 'omit';
    return apply(native, self, omitsCookies ? [input, { ...options, credentials: 'same-origin' }] : args);
  });

  const bodyReads = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text'];
  /** @type {[unknown, string[]][]} */
  const sources = [
    [window, ['fetch', 'createImageBitmap']],
    [globals.Scheduler?.prototype, ['yield']],
    [Response.prototype, bodyReads],
    [Request.prototype, bodyReads],
    [Blob.prototype, bodyReads],
    [ReadableStream.prototype, ['pipeTo']],
    [ReadableStreamDefaultReader.prototype, ['read']],
    [globals.SubtleCrypto?.prototype, ['decrypt', 'deriveBits', 'digest', 'encrypt', 'generateKey', 'importKey', 'sign']],
    [globals.WebAssembly, ['compile', 'instantiate']],
  ];
  for (const [owner, names] of sources) {
    for (const name of names) around(owner, name, (native, self, args) => track(apply(native, self, args)));
  }
  for (const name of ['values', Symbol.asyncIterator]) {
    around(ReadableStream.prototype, /** @type {string} */ (name), (native, self, args) => {
      const iterator = apply(native, self, args);
      around(iterator, 'next', (next, chunks, rest) => track(apply(next, chunks, rest)));
      return iterator;
    });
  }

  /**
   * @param {EventTarget} target
   * @param {string[]} types
   * @param {Work} work
   */
  const holdUntil = (target, types, work) => {
    run.pending.add(work);
    const release = () => {
      const wasPending = run.pending.delete(work);
      if (wasPending) run.enterTask();
    };
    for (const type of types) listen(target, type, release);
  };
  /** @type {[object, string[]][]} */
  const loaders = [
    [XMLHttpRequest.prototype, ['send']],
    [FileReader.prototype, ['readAsArrayBuffer', 'readAsDataURL', 'readAsText']],
  ];
  for (const [owner, names] of loaders) {
    for (const name of names) {
      around(owner, name, (native, loader, args) => {
        apply(native, loader, args);
        if (loader.readyState !== loader.DONE) holdUntil(loader, ['loadend'], {});
      });
    }
  }
  // What the parser makes delays the `load` event. What the program makes may come after it.
  around(Document.prototype, 'createElement', (native, self, args) => {
    const element = apply(native, self, args);
    /** @type {Record<string, () => boolean>} */
    const isLoading = {
      script: () => element.isConnected && element.src !== '',
      img: () => element.src !== '',
      link: () => element.isConnected && element.href !== '' && /stylesheet|preload/.test(element.rel),
    };
    if (Object.hasOwn(isLoading, element.localName)) {
      holdUntil(element, ['load', 'error'], { live: isLoading[element.localName] });
    }
    return element;
  });

  run.waitForModules((address) => import(address));
}
