// The notes from which the model explains a schedule. They are taken only in a detailed run.
//
// A page cannot see a microtask being queued. So each note queues a marker of its own, and a microtask
// that runs has been queued after the note of the last marker before it.

import { aroundMethod } from './natives.js';
import { locate, programStack } from './stack.js';

/** @import { Location, Setup, View } from './types.js' */

export class Notes {
  /** Whether the browser may be running a script or a handler by itself, with no call of the driver's around it. */
  mayBeInTask = false;

  #setup;
  #send;
  /** A proxy that is made in the frame keeps the callback's errors there. */
  #FramesProxy;
  /** How many calls of the driver's, and microtasks that it knows, are on the stack. */
  #depth = 0;
  /** The outermost function of the last microtask that was told of only by its stack. @type {string | undefined} */
  #unknown;
  /** How many notes have had their markers run. */
  #passed = 0;

  /**
   * @param {Setup} setup
   * @param {View} view
   * @param {(note: unknown) => void} send Takes a `Note` of recorder.rs.
   */
  constructor(setup, view, send) {
    this.#setup = setup;
    this.#send = send;
    this.#FramesProxy = view.Proxy;
    if (!setup.isDetailed) return;
    aroundMethod(view.Promise.prototype, 'then', (native, self, args) => {
      const nouns = ['the `then` callback', 'the `catch` callback'];
      const callbacks = args.map((callback, at) => this.microtask('promise-jobs', nouns[at], callback));
      return this.whileQueueing(() => native.apply(self, callbacks));
    });
  }

  /** @param {unknown} note */
  add(note) {
    if (!this.#setup.isDetailed) return;
    this.#send(note);
    queueMicrotask(() => {
      this.#passed += 1;
      this.#unknown = undefined;
    });
  }

  /**
   * Makes a call that may queue a microtask, whose place is then known.
   * @template T
   * @param {() => T} call
   */
  whileQueueing(call) {
    this.addHere((position) => ({ queueing: position }));
    try {
      return call();
    } finally {
      this.add('queued');
    }
  }

  /**
   * Adds a note about what the running code does.
   * @param {(position: { at: Location | null, stack: string[], isPartial: boolean }) => unknown} make
   */
  addHere(make) {
    if (!this.#setup.isDetailed) return;
    const { frames, isPartial } = programStack();
    const stack = frames.map((frame) => frame.getFunctionName() || '(anonymous)').reverse();
    const at = locate(this.#setup.entry, frames);
    // No wrapper can see the code after an `await` start.
    if (this.#depth === 0 && !this.mayBeInTask && stack.length > 0 && stack[0] !== this.#unknown) {
      this.#unknown = stack[0];
      this.add({ microtask: { rule: 'await', noun: 'after `await`', at, notesBefore: this.#passed } });
    }
    this.add(make({ at, stack, isPartial }));
  }

  /**
   * Runs some of the program's code, of which the recording has been told.
   * @template T
   * @param {() => T} code
   */
  within(code) {
    this.#depth += 1;
    try {
      return code();
    } finally {
      this.#depth -= 1;
      if (this.#depth === 0) this.#unknown = undefined;
    }
  }

  /**
   * Calls the program, as the browser calls a listener.
   * @template T
   * @param {string} rule
   * @param {string} noun
   * @param {() => T} code
   * @param {Location | null} [at] Where the program asked for the call.
   */
  call(rule, noun, code, at = null) {
    this.addHere((position) => ({ called: { rule, noun, at, position } }));
    try {
      return this.within(code);
    } finally {
      this.add('returned');
    }
  }

  /**
   * A callback that tells of itself when it runs as a microtask.
   * @param {string} rule
   * @param {string} noun
   * @param {any} callback
   */
  microtask(rule, noun, callback) {
    if (!this.#setup.isDetailed || typeof callback !== 'function') return callback;
    const at = locate(this.#setup.entry);
    if (!at) return callback;
    /** @type {ProxyHandler<any>} */
    const traps = {
      apply: (native, self, args) => {
        this.add({ microtask: { rule, noun, at, notesBefore: this.#passed } });
        return this.within(() => Reflect.apply(native, self, args));
      },
    };
    return new this.#FramesProxy(callback, traps);
  }
}
