// Prints, as JSON, the members that this Node has. It must also run on Node 10.
'use strict';

/** @type {any} */
const root = global;
const events = require('events');
const workers = load('worker_threads');

/** @param {string} name @returns {any} */
function load(name) {
  try {
    return require(name);
  } catch {
    return undefined;
  }
}

/** @type {Record<string, Record<string, string>>} */
const surface = {};

/**
 * @param {string} owner
 * @param {any[]} holders objects whose own members count
 * @param {any} instance what to read them from
 */
function record(owner, holders, instance = holders[0]) {
  const members = (surface[owner] = surface[owner] || {});
  for (const holder of holders.filter(Boolean)) {
    for (const name of Object.getOwnPropertyNames(holder)) {
      const automatic = typeof holder === 'function' && ['name', 'length', 'prototype', 'arguments', 'caller'].includes(name);
      if (automatic || name === 'constructor' || !/^[\w$]+$/.test(name)) continue;
      const property = Object.getOwnPropertyDescriptor(holder, name) || {};
      let value = null;
      try {
        value = instance[name];
      } catch {
        // A getter that needs an instance counts as a primitive.
      }
      if (value === undefined && !property.get) continue;
      members[name] = typeof value === 'function' ? 'f' : typeof value === 'object' && value ? 'o' : 'v';
    }
  }
}

/** @param {string} name @param {any} constructor @param {any} [instance] */
function recordClass(name, constructor, instance) {
  if (!constructor) return;
  record(name, [constructor]);
  record(`${name}.prototype`, [constructor.prototype, instance], instance || constructor.prototype);
}

/** @param {any} object An object whose methods are on its prototype. */
const withPrototype = (object) => (object ? [object, Object.getPrototypeOf(object)] : []);

record('globalThis', [root]);
for (const name of ['Array', 'Error', 'Iterator', 'Map', 'Number', 'Object', 'Promise', 'RegExp', 'Set', 'String', 'Symbol', 'WeakMap']) {
  recordClass(name, root[name]);
}
for (const name of ['JSON', 'Math', 'console', 'process']) record(name, [root[name]]);
record('performance', withPrototype(root.performance));
/** @param {any} object @returns {any[]} */
const chain = (object) => (object && object !== events.prototype && object !== Object.prototype ? [object, ...chain(Object.getPrototypeOf(object))] : []);
record('process.stdout', chain(process.stdout));
record('process.stdout', [events.prototype]);
record('Module.prototype', withPrototype(module));
record('require', [require]);

const modules = ['assert', 'buffer', 'crypto', 'fs', 'fs/promises', 'module', 'os', 'path', 'perf_hooks', 'timers', 'timers/promises', 'url', 'util', 'worker_threads'];
for (const name of modules) record(name, [load(name)]);
record('fs/promises', [require('fs').promises]);
record('util.types', [require('util').types]);
record('fs.constants', [require('fs').constants]);
record('Dirent.prototype', chain(require('fs').readdirSync(__dirname, { withFileTypes: true })[0]));
surface.builtins = {};
for (const name of require('module').builtinModules) if (!name.startsWith('node:')) surface.builtins[name] = 'o';

const [timeout, immediate] = [setTimeout(() => {}), setImmediate(() => {})];
recordClass('Timeout', timeout.constructor, timeout);
recordClass('Immediate', immediate.constructor, immediate);
recordClass('EventEmitter', events);
record('Buffer', [Buffer]);
record('Buffer.prototype', chain(Buffer.prototype), Buffer.alloc(0));
// Variables that any environment may have. Others are taken to be unset.
surface['process.env'] = { HOME: 'v', LANG: 'v', PATH: 'v', PWD: 'v', SHELL: 'v', TERM: 'v', TMPDIR: 'v', USER: 'v' };
record('process.release', [process.release]);
record('process.versions', [process.versions]);
const stats = require('fs').statSync(__filename);
record('Stats.prototype', chain(stats));
require('fs').promises.open(__filename, 'r').then(async (handle) => {
  record('FileHandle.prototype', withPrototype(handle));
  await handle.close();
  console.log(JSON.stringify(surface));
});
for (const name of ['AbortController', 'AbortSignal', 'BroadcastChannel', 'CustomEvent', 'DOMException', 'Event', 'EventTarget', 'MessageChannel', 'MessageEvent', 'URL']) {
  recordClass(name, root[name]);
}
if (workers) {
  record('MessagePort.prototype', chain(workers.MessagePort.prototype).slice(0, 2));
  record('Scheduler.prototype', withPrototype(load('timers/promises').scheduler));
}
