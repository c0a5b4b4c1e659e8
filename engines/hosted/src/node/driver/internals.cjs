// The way into Node's internals. Every other use of them goes through here.
'use strict';

/** @type {(id: string) => any} */
const requireInternal = require;

/** A warning about the driver would reach the program as a `warning` event. @template T @param {() => T} act */
function withoutWarnings(act) {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  const result = act();
  process.emitWarning = emitWarning;
  return result;
}

// The module warns that it is for tests.
const { internalBinding, primordials } = withoutWarnings(() => requireInternal('internal/test/binding'));
Reflect.deleteProperty(globalThis, 'internalBinding');
Reflect.deleteProperty(globalThis, 'primordials');

// The program may replace the global.
const realProcess = process;
const BuiltinModule = requireInternal('internal/modules/helpers').loadBuiltinModule('fs').constructor;
const BINDING_ENTRY = 'Internal Binding ';
const MODULE_ENTRY = 'NativeModule ';

/** Node hides `internal_only_v8` even from its own tests. It only looks at the heap. @param {string} entry */
const isBinding = (entry) => entry.startsWith(BINDING_ENTRY) && !entry.endsWith(' internal_only_v8');

/** @type {(name: string) => any} One of Node's C++ bindings. */
const binding = internalBinding;

/** One of Node's JavaScript modules, public or not. @param {string} id @returns {any} */
function internal(id) {
  return BuiltinModule.map.get(id).compileForInternalLoader();
}

/** A second copy of such a module, which sees the bindings as they are now. @param {string} id @returns {any} */
function internalAgain(id) {
  return new BuiltinModule(id).compileForInternalLoader();
}

/**
 * Gives one of Node's modules some other primordials, if it ever loads. Node's own object of them is frozen.
 * @param {string} id
 * @param {Record<string, unknown>} standIns
 */
function replacePrimordials(id, standIns) {
  const builtin = BuiltinModule.map.get(id);
  builtin.compileForInternalLoader = function compileForInternalLoader() {
    if (builtin.loaded || builtin.loading) return builtin.exports;
    const evaluate = binding('builtins').compileFunction(id);
    const changed = Object.create(primordials, Object.getOwnPropertyDescriptors(standIns));
    builtin.loading = true;
    try {
      evaluate(builtin.exports, internal, builtin, realProcess, internalBinding, changed);
      builtin.loaded = true;
    } finally {
      builtin.loading = false;
    }
    loadList.push(MODULE_ENTRY + id);
    return builtin.exports;
  };
}

/** @type {((name: string, exports: any) => void)[]} */
const bindingListeners = [];
/** @type {Map<string, (() => void)[]>} By the module's entry in the list below. */
const moduleListeners = new Map();
/** @type {string[]} */
const loadList = Reflect.get(process, 'moduleLoadList');

// Node appends to this list just after it loads a binding, and before any module can use that.
Object.setPrototypeOf(loadList, new Proxy([], {
  set(_, key, entry, list) {
    Reflect.defineProperty(list, key, { value: entry, writable: true, enumerable: true, configurable: true });
    if (typeof entry === 'string' && isBinding(entry)) {
      const name = entry.slice(BINDING_ENTRY.length);
      for (const listener of bindingListeners) listener(name, binding(name));
    }
    for (const listener of moduleListeners.get(entry) ?? []) listener();
    return true;
  },
}));

/** Calls `listener` for each binding that is loaded, now or later. @param {(name: string, exports: any) => void} listener */
function onEveryBinding(listener) {
  const loaded = loadList.filter(isBinding);
  bindingListeners.push(listener);
  for (const name of loaded.map((entry) => entry.slice(BINDING_ENTRY.length))) listener(name, binding(name));
}

/** The same for one binding, which is not loaded for the purpose. @param {string} wanted @param {(exports: any) => void} listener */
function onBinding(wanted, listener) {
  onEveryBinding((name, exports) => {
    if (name === wanted) listener(exports);
  });
}

/** Calls `listener` once one of Node's modules has loaded, which it is not made to. @param {string} id @param {(exports: any) => void} listener */
function onInternal(id, listener) {
  const entry = MODULE_ENTRY + id;
  if (loadList.includes(entry)) listener(internal(id));
  else moduleListeners.set(entry, [...(moduleListeners.get(entry) ?? []), () => listener(internal(id))]);
}

/** Sets a property that may be read-only, and keeps whether it is listed. @param {any} owner @param {PropertyKey} key @param {unknown} value */
function replace(owner, key, value) {
  Object.defineProperty(owner, key, { value, writable: true, configurable: true });
}

/** Takes back what `--expose-internals` and `--require` would show the program. */
function hideDriver() {
  const isInternal = (/** @type {string} */ id) => id.startsWith('internal/') || id.startsWith('node:internal/');
  for (const name of ['canBeRequiredByUsers', 'canBeRequiredWithoutScheme', 'normalizeRequirableId', 'isBuiltin']) {
    const original = BuiltinModule[name];
    BuiltinModule[name] = (/** @type {unknown} */ id) => !(typeof id === 'string' && isInternal(id)) && original(id);
  }
  const { Module } = internal('internal/modules/cjs/loader');
  replace(Module, 'builtinModules', Object.freeze(Module.builtinModules.filter((/** @type {string} */ id) => !isInternal(id))));
  for (const file of Object.keys(Module._cache)) delete Module._cache[file];
  process.execArgv = [];
}

/** The major version of this Node. */
const major = Number.parseInt(process.versions.node);

module.exports = {
  binding,
  hideDriver,
  internal,
  internalAgain,
  major,
  onBinding,
  onEveryBinding,
  onInternal,
  replace,
  replacePrimordials,
  withoutWarnings,
};
