// `fetch`, the reading of bodies, and the other promises that the browser settles from a task.

import { afterConstructor, aroundGetter, aroundMethod, outcomeOf } from './natives.js';
import { onArrival } from './run.js';
import { ROOT } from './stack.js';

/** @import { Run } from './run.js' */
/** @import { Outcome, Page } from './types.js' */

/** How long a request may seem to take, for a program that times it. */
export const TRANSFER_MS = [1, 0, 30];

const BODY_READS = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text'];

/**
 * Refuses an address that is not of the page's own site.
 * @param {Run} run
 * @param {string} address
 * @param {string} api
 */
export function requireOwnAddress(run, address, api) {
  const url = new URL(address, run.document.baseURI);
  if (url.origin !== origin && url.protocol !== 'data:') run.refuseCall(`${api} of \`${address}\`, which is not a file beside the page`);
}

/** @param {Page} page */
export function holdFetch({ run, signals }) {
  const { view } = run;
  const { Request, Response, SyntaxError, TypeError } = view;
  /** The signal of each response's request. @type {WeakMap<Response, AbortSignal | undefined>} */
  const signalsOfBodies = new WeakMap();
  /** Those whose body is a stream of the program's, which can wait for held jobs. @type {WeakSet<object>} */
  const streamed = new WeakSet();

  /**
   * Chromium fires no rejection event for an error that no script made, though the standard does.
   * @param {Outcome} outcome
   */
  const withOwnError = (outcome) => {
    const error = 'error' in outcome ? outcome.error : undefined;
    const Kind = [SyntaxError, TypeError].find((kind) => error instanceof kind);
    return Kind ? { error: new Kind(/** @type {Error} */ (error).message) } : outcome;
  };

  /**
   * A promise that settles in a task of the network's, or at once when `signal` is aborted.
   * @param {string} noun
   * @param {AbortSignal | undefined} signal
   * @param {() => Promise<Outcome>} finish
   */
  const afterTransfer = (noun, signal, finish) => {
    const { promise, settle } = run.newPromise();
    if (signal?.aborted) {
      settle({ error: signal.reason });
      return promise;
    }
    const job = run.hold('fetch-tasks', noun, onArrival, async () => {
      run.clock.pass(TRANSFER_MS);
      settle(withOwnError(await finish()));
    });
    signals.onAbort(signal, (error) => {
      run.cancel(job);
      settle({ error });
    });
    return promise;
  };

  aroundMethod(view, 'fetch', (native, self, args) => {
    const [input, options] = args;
    const made = run.attempt(() => Reflect.construct(Request, args));
    // The browser words the rejection.
    if ('error' in made) return native.apply(view, args);
    const request = /** @type {Request} */ (made.value);
    const address = input instanceof Request ? request.url.replace(ROOT, '') : String(input);
    requireOwnAddress(run, request.url.startsWith(origin) ? request.url : address, '`fetch`');
    if (options?.body instanceof view.ReadableStream) run.refuseCall('`fetch` with a stream as its body');
    const { signal } = request;
    return afterTransfer(`the response for \`${address}\``, signal, async () => {
      // The site knows its browser by a cookie, and has no other use for credentials.
      const outcome = await outcomeOf(native.call(view, request, { signal: null, credentials: 'same-origin' }));
      if ('value' in outcome) signalsOfBodies.set(/** @type {Response} */ (outcome.value), signal);
      return outcome;
    });
  });

  afterConstructor(view, 'Response', (response, [body]) => body instanceof view.ReadableStream && streamed.add(response));
  afterConstructor(view, 'Request', (request, [, options]) => options?.body instanceof view.ReadableStream && streamed.add(request));
  aroundMethod(Response.prototype, 'clone', (native, response) => {
    const copy = native.call(response);
    signalsOfBodies.set(copy, signalsOfBodies.get(response));
    if (streamed.has(response)) streamed.add(copy);
    return copy;
  });

  /** @type {[unknown, string[], string][]} */
  const sources = [
    [Response.prototype, BODY_READS, 'the body of the response'],
    [Request.prototype, BODY_READS, 'the body of the request'],
    [view.Blob.prototype, BODY_READS, 'the contents of the blob'],
    [view.SubtleCrypto.prototype, ['digest'], 'the digest'],
  ];
  for (const [owner, names, noun] of sources) {
    for (const name of names) {
      aroundMethod(owner, name, (native, self, args) => {
        if (self?.bodyUsed) return native.apply(self, args);
        if (streamed.has(self)) run.refuseCall('reading a body that was made from a stream');
        const outcome = outcomeOf(native.apply(self, args));
        return afterTransfer(noun, signalsOfBodies.get(self), () => outcome);
      });
    }
  }

  /** Libraries look at such a stream to test for it, so only its use is refused. @param {any} stream */
  const guarded = (stream) => {
    for (const name of ['getReader', 'pipeThrough', 'pipeTo', 'tee', 'values', Symbol.asyncIterator]) {
      aroundMethod(stream, name, () => run.refuseCall('reading a body or a blob as a stream'));
    }
    return stream;
  };
  for (const { prototype } of [Response, Request]) aroundGetter(prototype, 'body', (read) => guarded(read()));
  aroundMethod(view.Blob.prototype, 'stream', (native, blob) => guarded(native.call(blob)));
}
