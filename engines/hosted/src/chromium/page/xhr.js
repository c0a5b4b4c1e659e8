// `XMLHttpRequest`. The browser makes the whole request unseen when its first task runs, and the
// program is then shown one state after another.
//
// https://xhr.spec.whatwg.org/#the-send()-method

import { TRANSFER_MS, requireOwnAddress } from './fetch.js';
import { afterConstructor, aroundGetter, aroundMethod, dispatch, listen, withhold } from './natives.js';
import { onArrival } from './run.js';

/** @import { Page } from './types.js' */

const [UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE] = [0, 1, 2, 3, 4];
const EVENTS = ['readystatechange', 'loadstart', 'progress', 'load', 'error', 'abort', 'timeout', 'loadend'];

/**
 * A request that has been sent.
 * @typedef {object} Transfer
 * @property {number} state What `readyState` shows.
 * @property {boolean} hasFailed
 * @property {number[]} jobs
 * @property {ProgressEventInit} [progress]
 */

/** @param {Page} page */
export function holdXhr({ run, listeners }) {
  const { view } = run;
  const { Event, ProgressEvent } = view;
  const { prototype } = view.XMLHttpRequest;
  const real = XMLHttpRequest.prototype;
  /** The address of each request that is open and asynchronous. @type {WeakMap<XMLHttpRequest, string>} */
  const unsent = new WeakMap();
  /** @type {WeakMap<XMLHttpRequest, Transfer>} */
  const transfers = new WeakMap();
  /** Ends the wait for the real request. @type {((event: ProgressEvent) => void) | undefined} */
  let onRealEvent;

  afterConstructor(view, 'XMLHttpRequest', (request) => {
    for (const type of EVENTS) {
      listen(request, type, (event) => {
        if (!event.isTrusted || !transfers.has(request)) return;
        withhold(event);
        onRealEvent?.(event);
      });
    }
  });

  /** @param {XMLHttpRequest} request */
  const forget = (request) => {
    transfers.get(request)?.jobs.forEach((job) => run.cancel(job));
    if (transfers.has(request)) real.abort.call(request);
    transfers.delete(request);
  };

  /**
   * @param {XMLHttpRequest} request
   * @param {Transfer} transfer
   * @param {any} body
   */
  const sendUnseen = async (request, transfer, body) => {
    const { timeout } = request;
    request.timeout = 0;
    await new Promise((resolve) => {
      onRealEvent = ({ type, lengthComputable, loaded, total }) => {
        if (type === 'error') transfer.hasFailed = true;
        if (type === 'loadend') resolve((transfer.progress = { lengthComputable, loaded, total }));
      };
      real.send.call(request, body);
    });
    onRealEvent = undefined;
    request.timeout = timeout;
    await run.endTask();
  };

  /**
   * @param {Transfer} transfer
   * @param {string} type
   */
  const eventOf = (transfer, type) =>
    type === 'readystatechange' ? new Event(type) : new ProgressEvent(type, transfer.hasFailed ? {} : transfer.progress);

  /**
   * Moves to a state, and fires these after `readystatechange`, unless a listener ends the request.
   * @param {XMLHttpRequest} request
   * @param {Transfer} transfer
   * @param {number} state
   * @param {string[]} types
   */
  const enter = async (request, transfer, state, types) => {
    if (transfers.get(request) !== transfer || transfer.state >= state || transfer.state === UNSENT) return;
    transfer.state = state;
    if (state === DONE) transfer.jobs.forEach((job) => run.cancel(job));
    for (const type of ['readystatechange', ...types]) {
      if (state === DONE || transfer.state === state) await listeners.fire(request, eventOf(transfer, type));
    }
  };

  /**
   * Holds the tasks of a response. They are one, unless the program listens to those before the last.
   * @param {XMLHttpRequest} request
   * @param {Transfer} transfer
   * @param {string} address
   * @param {unknown} body
   */
  const holdResponse = (request, transfer, address, body) => {
    const stages = [
      async () => {
        await sendUnseen(request, transfer, body);
        await (transfer.hasFailed ? enter(request, transfer, DONE, ['error', 'loadend']) : enter(request, transfer, HEADERS_RECEIVED, []));
      },
      () => transfer.progress?.loaded && enter(request, transfer, LOADING, ['progress']),
      () => enter(request, transfer, DONE, ['load', 'loadend']),
    ];
    const isUnderWay = () => transfers.get(request) === transfer && transfer.state !== DONE && transfer.state !== UNSENT;
    const goOn = async () => {
      run.clock.pass(TRANSFER_MS);
      const isWatched = listeners.hears([request], 'readystatechange') || listeners.hears([request], 'progress');
      for (const stage of stages.splice(0, isWatched ? 1 : stages.length)) await stage();
      if (isUnderWay()) transfer.jobs.push(run.hold('fetch-tasks', `more of the response for \`${address}\``, onArrival, goOn));
    };
    transfer.jobs.push(run.hold('fetch-tasks', `the response for \`${address}\``, onArrival, goOn));
  };

  /**
   * @param {XMLHttpRequest} request
   * @param {Transfer} transfer
   */
  const holdTimeout = (request, transfer) => {
    const delay = request.timeout;
    const due = run.clock.now + delay;
    const place = (/** @type {number} */ job) => ({ SetTimer: { job, kind: 'Signal', delay } });
    const steps = () => {
      run.clock.advanceTo(due);
      transfer.hasFailed = true;
      return enter(request, transfer, DONE, ['timeout', 'loadend']);
    };
    transfer.jobs.push(run.hold('fetch-tasks', `the request's ${delay} ms timeout`, place, steps));
  };

  aroundMethod(prototype, 'open', (native, request, args) => {
    const address = String(args[1]);
    if (URL.canParse(address, run.document.baseURI)) requireOwnAddress(run, address, '`XMLHttpRequest`');
    forget(request);
    if (args.length < 3 || args[2]) unsent.set(request, address);
    else unsent.delete(request);
    return native.apply(request, args);
  });

  aroundMethod(prototype, 'send', (native, request, [body]) => {
    if (transfers.has(request)) throw new view.DOMException("The object's state must be OPENED.", 'InvalidStateError');
    const address = unsent.get(request);
    if (address === undefined) return native.call(request, body);
    if (EVENTS.some((type) => listeners.hears([request.upload], type))) run.refuseCall('listening to the upload of an `XMLHttpRequest`');
    /** @type {Transfer} */
    const transfer = { state: OPENED, hasFailed: false, jobs: [] };
    transfers.set(request, transfer);
    holdResponse(request, transfer, address, body);
    if (request.timeout > 0) holdTimeout(request, transfer);
    return dispatch(request, new ProgressEvent('loadstart'));
  });

  aroundMethod(prototype, 'abort', (native, request) => {
    const transfer = transfers.get(request);
    if (!transfer) return native.call(request);
    const isUnderWay = transfer.state !== DONE && transfer.state !== UNSENT;
    transfer.jobs.forEach((job) => run.cancel(job));
    Object.assign(transfer, { state: DONE, hasFailed: true });
    for (const type of isUnderWay ? ['readystatechange', 'abort', 'loadend'] : []) dispatch(request, eventOf(transfer, type));
    transfer.state = UNSENT;
    return undefined;
  });

  /**
   * Whether what a request shows from this state on is still to be hidden.
   * @param {XMLHttpRequest} request
   * @param {number} state
   */
  const isBefore = (request, state) => {
    const transfer = transfers.get(request);
    return transfer !== undefined && (transfer.hasFailed || transfer.state < state);
  };
  /** @type {[string, number, unknown][]} */
  const hidden = [
    ['status', HEADERS_RECEIVED, 0],
    ['statusText', HEADERS_RECEIVED, ''],
    ['responseURL', HEADERS_RECEIVED, ''],
    ['responseText', LOADING, ''],
    ['responseXML', DONE, null],
  ];
  for (const [name, state, nothing] of hidden) {
    aroundGetter(prototype, name, (read, request) => (isBefore(request, state) ? nothing : read()));
  }
  aroundGetter(prototype, 'readyState', (read, request) => transfers.get(request)?.state ?? read());
  aroundGetter(prototype, 'response', (read, request) => {
    if (request.responseType === '' || request.responseType === 'text') return isBefore(request, LOADING) ? '' : read();
    return isBefore(request, DONE) ? null : read();
  });
  aroundMethod(prototype, 'getResponseHeader', (native, request, args) => (isBefore(request, HEADERS_RECEIVED) ? null : native.apply(request, args)));
  aroundMethod(prototype, 'getAllResponseHeaders', (native, request) => (isBefore(request, HEADERS_RECEIVED) ? '' : native.call(request)));
}
