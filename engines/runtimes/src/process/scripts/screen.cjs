// Runs programs one after another on the runtime's own loop, each in a function's scope with its own
// `console` and `process`. It reads a line of JSON for each, and answers with one.
//
// A program starts inside `beforeExit`, from where the loop restarts as it does after a main script,
// and it is over at the next `beforeExit`.
const { EventEmitter } = require('events');
const fs = require('fs');
const Module = require('module');
const path = require('path');
const { format } = require('util');
const threads = Number(process.versions.node.split('.')[0]) > 10 ? require('worker_threads') : undefined;

/** @typedef {{ source: string, file: string, isModule: boolean, major: number }} Request */

/** Modules that a program can share with the next. */
const SHARED = /^(node:)?(assert(\/strict)?|events|fs(\/promises)?|path|timers(\/promises)?|util|worker_threads)$/;
/** A plain import at the start of a line. */
const IMPORT = /^import (?:\* as )?(\w+|\{[^}]*\}) from (['"][^'"]+['"])/gm;
/** What would change the worker for good, or needs the real loader. */
const UNSAFE = /\b(import|export|globalThis|global|Worker|warning|multipleResolves)\b|\.prototype\.\w+ *=/;
const UNREFERENCED = /\bunref\b|\bref: *false|AbortSignal\.timeout/;
const UNSETTLED_AWAIT_CODE = 13;
const AsyncFunction = Object.getPrototypeOf(async () => {}).constructor;
/** Thrown to leave the program's code at `process.exit`. */
const EXITED = Symbol('exited');

/** One program, from its start to its answer. */
class Run {
  /** @param {Request} request */
  constructor(request) {
    this.request = request;
    this.printed = '';
    /** @type {number | undefined} set once the program is over */
    this.code = undefined;
    this.isDeclined = false;
    this.isExiting = false;
    this.isAwaiting = false;
    this.hadSecondTurn = false;
    /** Whether work was added since the program was last told `beforeExit`. */
    this.hasNewWork = true;
    /** @type {(() => void)[]} */
    this.cleanups = [];
    this.events = new EventEmitter();
    this.process = this.makeProcess();
    this.globals = this.makeGlobals();
  }

  /** @param {string} text */
  print(text) {
    if (this.code === undefined) this.printed += text;
    return true;
  }

  makeProcess() {
    const { nextTick, hrtime, version, versions, platform, env, cwd } = process;
    const fake = Object.assign(this.events, {
      ...{ nextTick, hrtime, version, versions, platform, env, cwd },
      /** @type {number | undefined} */
      exitCode: undefined,
      stdout: { write: (/** @type {string} */ text, /** @type {unknown} */ more) => (more ? this.decline() : this.print(text)) },
      exit: (/** @type {number | undefined} */ code) => {
        this.exit(code);
        throw EXITED;
      },
    });
    return new Proxy(fake, {
      get: (own, name) => (!(name in own) && name in process ? this.decline() : Reflect.get(own, name)),
    });
  }

  makeGlobals() {
    const log = (/** @type {unknown[]} */ ...values) => void this.print(format(...values) + '\n');
    const ignore = () => {};
    const close = (/** @type {any} */ port) => port.close();
    const load = Module.createRequire ? Module.createRequire(this.request.file) : require;
    /** @type {Record<string, any>} */
    const globals = {
      console: { log, info: log, debug: log, warn: ignore, error: ignore },
      process: this.process,
      setTimeout: this.tracked(setTimeout, clearTimeout),
      setInterval: this.tracked(setInterval, clearInterval),
      setImmediate: this.tracked(setImmediate, clearImmediate),
      require: (/** @type {string} */ name) => {
        if (!SHARED.test(name)) this.decline();
        if (name.endsWith('worker_threads')) return { ...threads, ...channels };
        return /fs|timers/.test(name) ? this.trackedModule(load(name)) : load(name);
      },
      __filename: this.request.file,
      __dirname: path.dirname(this.request.file),
    };
    const channels = threads && {
      MessageChannel: this.tracked(threads.MessageChannel, (channel) => close(channel.port1)),
      BroadcastChannel: this.tracked(threads.BroadcastChannel, close),
    };
    return Object.assign(globals, channels);
  }

  /**
   * `start`, noting the work that it adds and how to cancel that.
   * @param {Function} start
   * @param {(handle: any) => void} [cancel]
   */
  tracked(start, cancel) {
    const note = (/** @type {unknown} */ handle) => {
      this.hasNewWork = true;
      if (cancel && this.code === undefined) this.cleanups.push(() => cancel(handle));
      else if (cancel) cancel(handle);
      return handle;
    };
    return new Proxy(start, {
      apply: (target, self, args) => note(Reflect.apply(target, self, args)),
      construct: (target, args) => /** @type {object} */ (note(Reflect.construct(target, args))),
    });
  }

  /** @param {Record<string, any>} exports @returns {object} */
  trackedModule(exports) {
    return new Proxy(exports, {
      get: (_, /** @type {string} */ name) => {
        if (name === 'promises') return this.trackedModule(exports[name]);
        const isWork = typeof exports[name] === 'function' && !String(name).endsWith('Sync');
        return isWork ? this.tracked(exports[name]) : exports[name];
      },
    });
  }

  start() {
    const { isModule, major } = this.request;
    /** @type {(whole: string, names: string, from: string) => string} */
    const required = (_, names, from) => `const ${names.replace(/ as /g, ': ')} = require(${from})`;
    const source = isModule
      ? this.request.source.replace(IMPORT, required).replace(/\bimport\.meta\.url\b/g, '`file://${__filename}`')
      : this.request.source;
    if (UNSAFE.test(source)) this.decline();
    const run = () => body(...Object.values(this.globals));
    let body = /** @type {Function} */ (run);
    try {
      const names = Object.keys(this.globals);
      body = isModule ? AsyncFunction(...names, `'use strict';${source}`) : Function(...names, source);
    } catch (error) {
      this.decline(error);
    }
    if (!isModule) return run();
    // A module runs inside a microtask: before the loop, or in older versions during poll.
    this.isAwaiting = true;
    const settled = () => (this.isAwaiting = false);
    const evaluate = () => Promise.resolve().then(run).finally(settled).catch((error) => this.uncaught(error));
    return major < 22 ? fs.stat(__filename, evaluate) : evaluate();
  }

  /** @param {unknown} [cause] @returns {never} */
  decline(cause) {
    this.isDeclined = true;
    this.finish(0);
    throw cause || EXITED;
  }

  /** @param {unknown} error @param {string} [origin] */
  uncaught(error, origin = 'uncaughtException') {
    if (this.code !== undefined) return;
    try {
      this.events.emit('uncaughtExceptionMonitor', error, origin);
      if (!this.events.emit('uncaughtException', error, origin)) this.exit(1);
    } catch (thrown) {
      if (thrown !== EXITED) this.isDeclined = true;
      this.finish(0);
    }
  }

  /** @param {number | undefined} code */
  exit(code) {
    if (code !== undefined) this.process.exitCode = code;
    this.tellExit();
    this.finish(this.process.exitCode || 0);
  }

  tellExit() {
    if (this.isExiting) return;
    this.isExiting = true;
    this.process.nextTick = () => {};
    this.events.emit('exit', this.process.exitCode || 0);
  }

  /** @param {number} code */
  finish(code) {
    if (this.code === undefined) this.code = code;
    this.cancelWork();
  }

  cancelWork() {
    for (const cleanup of this.cleanups.splice(0)) cleanup();
  }

  /** Takes the next step towards the end, when the loop has run dry. False if there is none. */
  windDown() {
    if (this.code !== undefined) return false;
    if (!this.isExiting && this.hasNewWork && this.events.listenerCount('beforeExit') > 0) {
      this.hasNewWork = false;
      this.events.emit('beforeExit', this.process.exitCode || 0);
      return true;
    }
    if (this.isAwaiting && this.process.exitCode === undefined) this.process.exitCode = UNSETTLED_AWAIT_CODE;
    if (this.isExiting || this.events.listenerCount('exit') === 0) {
      this.finish(this.process.exitCode || 0);
      return false;
    }
    // The microtasks of `exit` listeners still run, but nothing later does.
    this.cancelWork();
    this.tellExit();
    this.cancelWork();
    return true;
  }

  watchForSecondTurn() {
    const immediate = setImmediate(() => (this.hadSecondTurn = true)).unref();
    this.cleanups.push(() => clearImmediate(immediate));
  }

  reply() {
    // The first turn is ours, so it may have run unreferenced work that a fresh process would drop.
    const isDoubtful = !this.hadSecondTurn && UNREFERENCED.test(this.request.source);
    return this.isDeclined || isDoubtful ? { reply: 'declined' } : { reply: 'ran', printed: this.printed, code: this.code };
  }
}

const buffer = Buffer.alloc(1 << 16);

/** @returns {Request} */
function readRequest() {
  let line = Buffer.alloc(0);
  while (line[line.length - 1] !== '\n'.charCodeAt(0)) {
    const length = fs.readSync(0, buffer, 0, buffer.length, null);
    if (length === 0) process.exit(0);
    line = Buffer.concat([line, buffer.subarray(0, length)]);
  }
  return JSON.parse(line.toString());
}

/** @type {Run | undefined} */
let current;

function step() {
  if (current && current.windDown()) return;
  if (current) fs.writeSync(1, JSON.stringify(current.reply()) + '\n');
  current = new Run(readRequest());
  process.chdir(current.globals.__dirname);
  current.start();
}

process.on('beforeExit', () => {
  // One more turn of the loop, or the worker would end with a program that adds no work.
  setImmediate(() => {
    if (current && UNREFERENCED.test(current.request.source)) current.watchForSecondTurn();
  });
  try {
    step();
  } catch (error) {
    if (current) current.uncaught(error);
  }
});
process.on('uncaughtException', (error) => current && current.uncaught(error));
process.on('rejectionHandled', (promise) => current && current.events.emit('rejectionHandled', promise));
process.on('unhandledRejection', (reason, promise) => {
  if (!current || current.events.emit('unhandledRejection', reason, promise)) return;
  if (current.request.major > 10) current.uncaught(reason, 'unhandledRejection');
});
