// Work for the thread pool that only computes: `crypto`, `zlib` and compiling WebAssembly.
// Node's own synchronous form does the work, and a request stands for the time that it takes.
'use strict';

const { fillRandomly } = require('./chance.cjs');
const { major, onBinding, replace } = require('./internals.cjs');
const { refuse, sample } = require('./report.cjs');
const { atOnce, submit, submitForPromise } = require('./requests.cjs');
const { currentFrames, isInFetch, isNodes } = require('./stack.cjs');

const { Promise } = globalThis;

/** @type {(() => void)[]} */
const compilationsForFetch = [];

/** The jobs whose result is the same every time. */
const REPEATABLE_JOBS = new Set([
  'AESCipherJob', 'Argon2Job', 'ChaCha20Poly1305CipherJob', 'CheckPrimeJob', 'CShakeJob', 'DHBitsJob', 'ECDHBitsJob',
  'HashJob', 'HKDFJob', 'HmacJob', 'KmacJob', 'PBKDF2Job', 'ScryptJob',
]);

/** @param {any} crypto @param {string} name */
function holdJob(crypto, name) {
  const Native = crypto[name];
  /** Gives what Node's synchronous jobs give: an error and a result. @param {any[]} args @returns {() => [unknown, unknown]} */
  const prepare = (args) => {
    if (name === 'RandomBytesJob') return () => [undefined, fillRandomly(args[0], args[1], args[2])];
    if (!REPEATABLE_JOBS.has(name)) sample('chance');
    const job = new Native(crypto.kCryptoJobSync, ...args);
    return () => job.run();
  };
  replace(crypto, name, class {
    /** @type {(error: unknown, result: unknown) => void} Node sets this before `run`. */
    ondone = () => {};

    /** @param {number} mode @param {any[]} args */
    constructor(mode, ...args) {
      this.mode = mode;
      this.compute = prepare(args);
    }

    run() {
      if (this.mode !== crypto.kCryptoJobAsync && this.mode !== crypto.kCryptoJobSync && name.endsWith('GenJob')) {
        refuse('`crypto.subtle.generateKey`');
      }
      const [error, result] = this.compute();
      if (this.mode === crypto.kCryptoJobSync) return [error, result];
      const noun = () => 'the result of a `crypto` call';
      if (this.mode === crypto.kCryptoJobAsync) {
        return submit({ noun, steps: atOnce(() => {}), finish: () => this.ondone(error, result) });
      }
      if (error) refuse('a `crypto.subtle` call that fails');
      return submitForPromise({ noun, steps: atOnce(() => result) });
    }
  });
}

/** @param {any} prototype Of a native compressor or decompressor. */
function holdCompression(prototype) {
  const { init, writeSync, close } = prototype;
  /** @type {WeakMap<object, { callback: () => void, isWriting: boolean, isClosing: boolean }>} */
  const states = new WeakMap();
  replace(prototype, 'init', /** @this {object} @param {any[]} args */ function (...args) {
    states.set(this, { callback: args.find((arg) => typeof arg === 'function'), isWriting: false, isClosing: false });
    return init.apply(this, args);
  });
  replace(prototype, 'close', /** @this {object} */ function () {
    const state = states.get(this);
    if (state?.isWriting) state.isClosing = true;
    else close.call(this);
  });
  replace(prototype, 'write', /** @this {any} @param {any[]} args */ function (...args) {
    const state = states.get(this) ?? refuse('a `zlib` stream that has not been set up');
    state.isWriting = true;
    const finish = () => {
      const { onerror } = this;
      /** @type {unknown[] | undefined} */
      let failure;
      this.onerror = (/** @type {unknown[]} */ ...details) => (failure = details);
      writeSync.apply(this, args);
      this.onerror = onerror;
      state.isWriting = false;
      if (failure === undefined) state.callback.call(this);
      else onerror.apply(this, failure);
      if (state.isClosing && !state.isWriting) close.call(this);
    };
    submit({ noun: () => 'a step of `zlib`', steps: atOnce(() => {}), finish });
  });
}

/** Before Node 24, `fetch` compiles its parser in the background. That cannot show until it has a connection. */
function startCompilationsForFetch() {
  for (const start of compilationsForFetch.splice(0)) start();
}

/** V8 would compile on a thread of its own, and report by a task. */
function holdWebAssembly() {
  const wasm = Reflect.get(globalThis, 'WebAssembly');
  const { Instance, Module } = wasm;
  /** @param {string} name @param {(...args: any[]) => unknown} act */
  const hold = (name, act) => replace(wasm, name, (/** @type {unknown[]} */ ...args) => {
    const [caller] = currentFrames();
    const request = () => submitForPromise({ noun: () => `the result of \`WebAssembly.${name}\``, steps: atOnce(() => act(...args)) });
    if (name === 'compile' && isInFetch(caller)) {
      return new Promise((resolve) => compilationsForFetch.push(() => resolve(request())));
    }
    // What else Node compiles for itself, it waits for unseen. Since Node 22, V8 instantiates a module at once.
    const isAtOnce = isNodes(caller) || (major >= 22 && args[0] instanceof Module);
    return isAtOnce ? new Promise((resolve) => resolve(act(...args))) : request();
  });
  hold('compile', (bytes) => new Module(bytes));
  hold('instantiate', (source, imports) => {
    if (source instanceof Module) return new Instance(source, imports);
    const module = new Module(source);
    return { module, instance: new Instance(module, imports) };
  });
  for (const name of ['compileStreaming', 'instantiateStreaming']) replace(wasm, name, () => refuse(`\`WebAssembly.${name}\``));
}

function install() {
  onBinding('crypto', (crypto) => {
    for (const name of Object.keys(crypto).filter((key) => key.endsWith('Job'))) holdJob(crypto, name);
  });
  onBinding('zlib', (zlib) => {
    for (const { prototype } of Object.values(zlib)) {
      if (prototype?.writeSync) holdCompression(prototype);
    }
  });
  holdWebAssembly();
}

module.exports = { install, startCompilationsForFetch };
