// Each function in this folder is compiled inside the program's frame from its own text,
// so it can use nothing from outside itself but its arguments and the frame's globals.

/** @import { Run } from '../run.js' */
/** @import { Callback, Tools } from '../types.js' */

/**
 * @param {Run} run
 * @returns {Tools}
 */
export function makeTools(run) {
  const { apply, construct } = Reflect;
  const { addEventListener } = EventTarget.prototype;
  const globals = /** @type {any} */ (window);
  /** @type {WeakMap<object, Callback>} */
  const announcers = new WeakMap();

  return {
    // A proxy keeps the name, the length and the look of native code.
    around(owner, name, call) {
      if (typeof owner?.[name] === 'function') owner[name] = new Proxy(owner[name], { apply: call });
    },

    onConstruct(name, seen, adapt = (args) => args) {
      if (!globals[name]) return;
      const watched = new Proxy(globals[name], {
        construct(native, args, subclass) {
          const made = /** @type {object} */ (construct(native, adapt(args), subclass));
          seen(made);
          return made;
        },
      });
      watched.prototype.constructor = watched;
      globals[name] = watched;
    },

    listen(target, type, listener) {
      apply(addEventListener, target, [type, listener, true]);
    },

    announced(callback) {
      if (Object(callback) !== callback) return callback;
      /** @type {Callback} */
      const announcer =
        announcers.get(callback) ??
        function (...args) {
          run.enter();
          return typeof callback === 'function' ? apply(callback, this, args) : callback.handleEvent(...args);
        };
      announcers.set(callback, announcer);
      return announcer;
    },
  };
}
