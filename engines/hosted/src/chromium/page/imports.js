// `import()`, settled when the standard says.
//
// Chromium settles it only after every microtask that the module has queued, and takes a task even for
// a module that is loaded. So edits.rs routes each call here, and has an imported module announce its
// own end. Chromium still loads, links and runs the module.
//
// https://tc39.es/ecma262/#sec-ContinueDynamicImport

import { outcomeOf } from './natives.js';
import { HOOKS } from './script-files.js';
import { ROOT, fileName } from './stack.js';

/** @import { Run } from './run.js' */
/** @import { ScriptFiles } from './script-files.js' */
/** @import { Location, Outcome } from './types.js' */

/**
 * One call of `import()`.
 * @typedef {object} Call
 * @property {string} address
 * @property {Location | null} at
 * @property {() => Promise<Outcome>} askChromium Makes the real call.
 * @property {(outcome: Outcome) => void} settle
 */

/**
 * A module that has been imported, or has announced its end.
 * @typedef {object} Module
 * @property {PromiseWithResolvers<Outcome>} evaluation
 * @property {'fetching' | 'evaluating' | 'evaluated'} stage
 */

export class Imports {
  #run;
  #files;
  /** By address. @type {Map<string, Module>} */
  #modules = new Map();
  /** The calls that were settled here in this command, and that Chromium has yet to settle. @type {Set<Call>} */
  #unconfirmed = new Set();

  /**
   * @param {Run} run
   * @param {ScriptFiles} files
   */
  constructor(run, files) {
    this.#run = run;
    this.#files = files;
  }

  install() {
    const run = this.#run;
    const hooks = {
      /** @type {(resolver: any, real: any) => (specifier: unknown, options: unknown) => unknown} */
      importer: (resolver, real) => (specifier, options) => this.#import(specifier, options, resolver, real),
      /** @type {(address: string, namespace: object) => (hasAwait: boolean) => void} */
      announcer: (address, namespace) => (hasAwait) => this.#noteEvaluated(address, namespace, hasAwait),
    };
    Object.defineProperty(run.view, HOOKS, { value: hooks });
    run.reviews.push(() => {
      for (const call of this.#unconfirmed) this.#depart(call, 'which is in a cycle of modules that still waits');
      this.#unconfirmed.clear();
    });
  }

  /**
   * @param {unknown} given
   * @param {unknown} options
   * @param {((specifier: string) => string) | string} resolver A module's `import.meta.resolve`, or the address of a classic script.
   * @param {(specifier: string) => Promise<unknown>} real
   */
  #import(given, options, resolver, real) {
    const run = this.#run;
    if (options !== undefined) run.refuseCall('`import()` with options');
    const { promise, settle } = run.newPromise();
    const text = run.attempt(() => `${given}`);
    if ('error' in text) {
      settle(text);
      return promise;
    }
    const specifier = /** @type {string} */ (text.value);
    const address = this.#resolve(specifier, resolver);
    // Chromium rejects at once what it cannot resolve, and requests.js refuses another site.
    if (!address?.startsWith(ROOT)) return real(specifier);
    if (address.includes('#')) run.refuseCall('`import()` of an address with a fragment');

    const call = { address, at: run.here(), askChromium: () => outcomeOf(real(specifier)), settle };
    const module = this.#modules.get(address);
    run.rule('module-evaluation');
    if (module?.stage === 'fetching') module.evaluation.promise.then(settle);
    else if (this.#files.hasArrived(address)) Promise.resolve().then(() => this.#continueWithoutFetch(call));
    else this.#fetch(call);
    return promise;
  }

  /**
   * @param {string} specifier
   * @param {((specifier: string) => string) | string} resolver
   * @returns {string | undefined}
   */
  #resolve(specifier, resolver) {
    const run = this.#run;
    if (typeof resolver === 'function') {
      const address = run.attempt(() => resolver(specifier));
      return 'value' in address ? String(address.value) : undefined;
    }
    if (Document.prototype.querySelector.call(run.document, 'script[type=importmap i]')) {
      run.refuseCall('`import()` in a classic script, on a page with an import map');
    }
    const isRelative = /^\.{0,2}\//.test(specifier);
    return URL.parse(specifier, isRelative ? resolver || run.document.baseURI : undefined)?.href;
  }

  /** @param {Call} call */
  #fetch(call) {
    const { address } = call;
    /** @type {Module} */
    const module = { evaluation: Promise.withResolvers(), stage: 'fetching' };
    this.#modules.set(address, module);
    module.evaluation.promise.then(call.settle);
    this.#files.holdImport(address, call.at, async () => {
      if (module.stage === 'fetching') module.stage = 'evaluating';
      await this.#files.bringGraph([address], () => void call.askChromium().then((outcome) => this.#noteSettled(call, module, outcome)));
      if (module.stage !== 'evaluated' && this.#files.isKeepingAnImportBack) {
        this.#depart(call, 'which may need a file that another `import()` waits for');
      }
    });
  }

  /**
   * The module's files are all here, so only microtasks stand between the call and its end.
   * @param {Call} call
   */
  #continueWithoutFetch(call) {
    const module = this.#modules.get(call.address);
    if (module) {
      module.evaluation.promise.then(call.settle);
      if (module.stage !== 'evaluated') return;
      this.#unconfirmed.add(call);
      call.askChromium().then(() => this.#unconfirmed.delete(call));
      return;
    }
    this.#files.announceFromNowOn(call.address);
    if (this.#files.isPreloaded(call.address)) {
      // A browser may take its time over a hint. Only that order can be had here, so others may be right too.
      this.#run.sample('measurement');
      this.#fetch(call);
    } else {
      this.#depart(call, 'which another script has loaded and which has not run to its end');
      call.askChromium().then(call.settle);
    }
  }

  /**
   * @param {string} address
   * @param {object} namespace
   * @param {boolean} hasAwait Whether it has a top-level `await`, which ends one microtask after its last statement.
   */
  #noteEvaluated(address, namespace, hasAwait) {
    const run = this.#run;
    // Chromium would call it a second time.
    if ('then' in namespace) run.refuse(`\`import()\` of \`${fileName(address, run.setup.entry)}\`, which exports \`then\``, null);
    const module = this.#modules.get(address) ?? { evaluation: Promise.withResolvers(), stage: 'evaluated' };
    module.stage = 'evaluated';
    this.#modules.set(address, module);
    const resolve = () => module.evaluation.resolve({ value: namespace });
    if (hasAwait) Promise.resolve().then(resolve);
    else resolve();
  }

  /**
   * Chromium has settled its own promise. That matters only if the module never got to its end.
   * @param {Call} call
   * @param {Module} module
   * @param {Outcome} outcome
   */
  #noteSettled(call, module, outcome) {
    if (module.stage === 'evaluated') return;
    module.stage = 'evaluated';
    module.evaluation.resolve(outcome);
    const message = 'error' in outcome && outcome.error instanceof this.#run.view.TypeError && outcome.error.message;
    if (message === `Failed to fetch dynamically imported module: ${call.address}`) {
      // No code has run, so the timing is right. The next call fetches again.
      this.#modules.delete(call.address);
      this.#files.forget(call.address);
    } else {
      this.#depart(call, 'error' in outcome ? 'which throws or does not compile' : 'which loopcheck cannot parse');
    }
  }

  /**
   * Only Chromium's own timing can be had for this call. A failure that is found with it is still real.
   * @param {Call} call
   * @param {string} why
   */
  #depart({ address, at }, why) {
    const run = this.#run;
    if (run.setup.endsAtError) run.sample('measurement');
    else run.refuse(`the timing of \`import()\` of \`${fileName(address, run.setup.entry)}\`, ${why}`, at);
  }
}
