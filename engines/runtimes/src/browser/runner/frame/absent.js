/** @import { Run } from '../run.js' */
/** @import { Tools } from '../types.js' */

/**
 * Refuses what this browser lacks, what needs a person, and what could call the program unseen.
 * @param {Run} run
 * @param {Tools} tools
 */
export function watchAbsent(run, { around, listen }) {
  const optional = [
    'scheduler', 'TaskController', 'TaskSignal', 'requestIdleCallback', 'cancelIdleCallback', 'BroadcastChannel',
    'reportError',
  ];
  for (const name of optional.filter((name) => !(name in window))) {
    const refuse = () => run.refuse(`${name}, which this browser lacks`);
    const test = String.raw`typeof\s+(\w+\.)?${name}\b|['"]${name}['"]\s+in\b|(window|self|globalThis)\.${name}\b(?![.(])`;
    // A getter cannot tell `typeof` from a use, so for a program that tests, only its errors can.
    if (!new RegExp(test).test(run.job.text)) {
      /** @param {unknown} value */
      const set = (value) => Object.defineProperty(window, name, { value, writable: true, configurable: true });
      Object.defineProperty(window, name, { get: refuse, set, configurable: true });
      continue;
    }
    /** @param {any} error */
    const examine = (error) => {
      if (/^(Reference|Type)Error$/.test(error?.name) && error.message.includes(name)) refuse();
    };
    listen(window, 'error', (event) => examine(event.error));
    listen(window, 'unhandledrejection', (event) => examine(event.reason));
    run.listensTo.add('unhandledrejection');
  }

  for (const name of ['print', 'open']) {
    around(window, name, () => run.refuse(`${name}(), which opens a window`));
  }
  listen(window, 'beforeunload', () => run.refuse('navigation'));
  listen(window, 'pagehide', () => run.refuse('navigation'));

  const unseen = [
    'SharedWorker', 'WebSocket', 'EventSource', 'RTCPeerConnection', 'webkitRTCPeerConnection',
    'WebTransport', 'PerformanceObserver', 'AudioContext', 'Audio', 'Image',
  ];
  for (const name of unseen.filter((name) => name in window)) {
    const refuse = function () {
      run.refuse(`${name}, whose callbacks loopcheck cannot wait for`);
    };
    Object.defineProperty(window, name, { value: refuse });
  }
  /** @type {[object, string[]][]} */
  const stores = [
    [window, ['indexedDB', 'caches', 'cookieStore']],
    [navigator, ['locks', 'serviceWorker', 'storage']],
  ];
  for (const [owner, names] of stores) {
    for (const name of names.filter((name) => name in owner)) {
      const refuse = () => run.refuse(`${name}, whose callbacks loopcheck cannot wait for`);
      Object.defineProperty(owner, name, { value: new Proxy({}, { get: refuse }), configurable: true });
    }
  }

  // As in a page of its own.
  Object.assign(window, { parent: window });
}
