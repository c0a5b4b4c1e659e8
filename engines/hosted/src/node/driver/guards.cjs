// Keeps the program from touching the world. A binding's function is refused unless it is listed
// here as pure, or as one that another part of the driver stands in for.
'use strict';

const { internal, onBinding, onEveryBinding, replace } = require('./internals.cjs');
const { refuse, sample } = require('./report.cjs');
const { currentFrames, isNodes } = require('./stack.cjs');

/** Bindings that compute, or whose every function with an effect has a stand-in. */
const OPEN = new Set([
  'async_context_frame', 'async_wrap', 'blob', 'block_list', 'buffer', 'builtins', 'cjs_lexer', 'config', 'constants',
  'contextify', 'crypto', 'diagnostics_channel', 'encoding_binding', 'errors', 'fs', 'fs_dir', 'http_parser', 'icu',
  'messaging', 'mksnapshot', 'module_wrap', 'modules', 'options', 'performance', 'permission', 'process_methods', 'sea',
  'serdes', 'signal_wrap', 'stream_wrap', 'string_decoder', 'symbols', 'task_queue', 'timers', 'types', 'url',
  'url_pattern', 'util', 'uv', 'wasm_web_api', 'zlib',
  // It keeps a file only under a flag, which the executor never gets.
  'webstorage',
]);

/** @type {Record<string, string[]>} What those bindings have that is refused all the same. */
const EXCEPT = {
  blob: ['createBlobFromFilePath'],
  contextify: ['measureMemory', 'startSigintWatchdog'],
  crypto: ['setEngine'],
  messaging: ['drainMessagePort', 'moveMessagePortToContext'],
  modules: ['flushCompileCache', 'saveCompileCacheEntry'],
  performance: ['createELDHistogram'],
  process_methods: [
    '_debugProcess', '_getActiveHandles', '_getActiveRequests', '_kill', 'abort', 'causeSegfault', 'dlopen', 'dlopenBinary',
    'execve', 'getActiveResourcesInfo',
  ],
};

/** @type {Record<string, RegExp>} The functions of the other bindings that are pure, or have a stand-in. */
const ONLY = {
  cares_wrap: /^(canonicalizeIP|convertIpv6StringToBuffer|ChannelWrap|getaddrinfo|strerror|\w+ReqWrap)$/,
  credentials: /^(get|safeGet)/,
  inspector: /^(asyncTask|consoleCall|emitProtocolEvent|isEnabled|registerAsyncHook|setConsoleExtensionInstaller|url)/,
  os: /^get/,
  pipe_wrap: /^(Pipe|PipeConnectWrap)$/,
  // `domain` turns the report on exceptions off and on. The driver ends a run before Node could write one.
  report: /^(get|should|setReportOnUncaughtException)/,
  tcp_wrap: /^(TCP|TCPConnectWrap)$/,
  trace_events: /^(get|has|is|trace$)/,
  tty_wrap: /^isTTY$/,
  v8: /^(cachedDataVersionTag|get|is|update)/,
  http2: /^(setCallbackFunctions|refreshDefaultSettings|packSettings|nghttp2ErrorString)$/,
};

/** @type {Record<string, string>} What users call the things that a binding, or one of its functions, does. */
const NAMES = {
  cares_wrap: 'a DNS query',
  ffi: 'a native library',
  fs_event_wrap: 'watching a file',
  heap_utils: 'a heap snapshot',
  http2: 'HTTP/2',
  inspector: 'the inspector',
  process_wrap: 'a child process',
  report: 'writing a diagnostic report',
  spawn_sync: 'a child process',
  sqlite: 'SQLite',
  tls_wrap: 'TLS',
  tty_wrap: 'a terminal',
  udp_wrap: 'a UDP socket',
  wasi: 'WASI',
  worker: 'a worker thread',
  _kill: '`process.kill`',
  dlopen: 'a native addon',
  dlopenBinary: 'a native addon',
};

/** @param {string} bindingName @param {string} name */
function isAllowed(bindingName, name) {
  if (OPEN.has(bindingName)) return !EXCEPT[bindingName]?.includes(name);
  return ONLY[bindingName]?.test(name) ?? false;
}

/** A function or class that is refused when used. Node's modules may still extend it. @param {Function} original @param {string} what */
function refusal(original, what) {
  function refused() {
    refuse(what);
  }
  if (original.prototype) {
    refused.prototype = original.prototype;
    replace(original.prototype, 'constructor', refused);
  }
  return refused;
}

/** @param {string} bindingName @param {any} exports */
function guard(bindingName, exports) {
  if (OPEN.has(bindingName) && !(bindingName in EXCEPT)) return;
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(exports))) {
    if (typeof value !== 'function' || isAllowed(bindingName, name)) continue;
    const isOnProcess = Reflect.get(process, name) === value || (bindingName === 'credentials' && name in process);
    const refused = refusal(value, NAMES[name] ?? NAMES[bindingName] ?? `\`${isOnProcess ? 'process' : bindingName}.${name}\``);
    replace(exports, name, refused);
    if (isOnProcess) replace(process, name, refused);
  }
}

/** Nothing sends the process a signal, so a listener for one only has to be harmless. */
class Signal {
  start() {
    return 0;
  }
  unref() {}
  close() {}
}

/** These reach a binding by a reference that Node took while it started, or wait for V8's own tasks. */
function guardOtherRoutes() {
  if ('execve' in process) replace(process, 'execve', () => refuse('`process.execve`'));
  replace(internal('fs'), 'openAsBlob', () => refuse('`fs.openAsBlob`'));
  replace(Atomics, 'waitAsync', () => refuse('`Atomics.waitAsync`'));
  // The cache only saves time, and a program must cope with having none.
  const { Module } = internal('internal/modules/cjs/loader');
  const publicModule = internal('module');
  if (publicModule.enableCompileCache) {
    Module.enableCompileCache = () => ({ status: publicModule.constants.compileCacheStatus.DISABLED });
  }
  const hooks = internal('async_hooks');
  const { createHook } = hooks;
  hooks.createHook = (/** @type {{ destroy?: unknown }} */ callbacks) => {
    if (isNodes(currentFrames()[0])) return createHook(callbacks);
    if (callbacks?.destroy) refuse('the `destroy` hook of `async_hooks`');
    // A hook sees Node's own work, of which the driver does some in another way.
    sample('incidental');
    return createHook(callbacks);
  };
}

function install() {
  onEveryBinding(guard);
  onBinding('signal_wrap', (exports) => replace(exports, 'Signal', Signal));
  // `tls` starts a thread to have its certificates ready sooner.
  onBinding('crypto', (crypto) => replace(crypto, 'startLoadingCertificatesOffThread', () => {}));
  guardOtherRoutes();
}

module.exports = { install };
