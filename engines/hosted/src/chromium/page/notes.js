// The notes from which the model explains a schedule. They are taken only in a detailed run.

import { aroundMethod } from './natives.js';
import { locate, programFrames } from './stack.js';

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
      return native.apply(self, args.map((callback, at) => this.microtask('promise-jobs', nouns[at], callback)));
    });
  }

  /** @param {unknown} note */
  add(note) {
    if (this.#setup.isDetailed) this.#send(note);
  }

  /**
   * Adds a note about what the running code does.
   * @param {(position: { at: Location | null, stack: string[] }) => unknown} make
   */
  addHere(make) {
    if (!this.#setup.isDetailed) return;
    const frames = programFrames();
    const stack = frames.map((frame) => frame.getFunctionName() || '(anonymous)').reverse();
    const at = locate(this.#setup.entry, frames);
    // No wrapper can see the code after an `await` start.
    if (this.#depth === 0 && !this.mayBeInTask && stack.length > 0 && stack[0] !== this.#unknown) {
      this.#unknown = stack[0];
      this.add({ microtask: { rule: 'await', noun: 'after `await`', at } });
    }
    this.add(make({ at, stack }));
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
   */
  call(rule, noun, code) {
    this.addHere((position) => ({ called: { rule, noun, position } }));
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
        this.add({ microtask: { rule, noun, at } });
        return this.within(() => Reflect.apply(native, self, args));
      },
    };
    return new this.#FramesProxy(callback, traps);
  }
}
