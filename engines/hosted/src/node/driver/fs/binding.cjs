// Stands in for Node's `fs` and `fs_dir` bindings, so that nothing is written to the disk.
// Each call has three forms: at once, with a callback, and with a promise.
'use strict';

const { binding, internal, major, onBinding, replace, withoutWarnings } = require('../internals.cjs');
const { refuse, sample } = require('../report.cjs');
const { atOnce, hasPending, race, submit, submitForPromise } = require('../requests.cjs');
const { lists } = require('./accesses.cjs');
const { CALLS, encode, entryType, onPath } = require('./calls.cjs');
const descriptors = require('./descriptors.cjs');
const { asCall, withoutFrames } = require('./errors.cjs');
const operations = require('./operations.cjs');
const tree = require('./tree.cjs');

/** @typedef {import('./calls.cjs').Call} Call */

const { Buffer } = globalThis;
const fs = binding('fs');
const { FSReqCallback, kUsePromises } = fs;
/** These read the disk for the module loader, and may stay as they are. */
const KEPT = new Set(['FSReqCallback', 'getFormatOfExtensionlessFile', 'internalModuleReadJSON', 'legacyMainResolve']);

/** @param {Call} call */
function now(call) {
  if (hasPending()) race(call.touches());
  return asCall(call, call.act);
}

/** @param {Call} call @param {string} name @param {unknown[]} args The call's own, among which its form shows. */
function dispatch(call, name, args) {
  const request = /** @type {any} */ (args.find((arg) => arg === kUsePromises || arg instanceof FSReqCallback));
  if (request === undefined) return now(call);
  const act = () => {
    try {
      return asCall(call, call.act);
    } catch (error) {
      throw withoutFrames(error);
    }
  };
  const work = { steps: atOnce(act), accesses: call.touches(), trips: call.trips };
  if (request === kUsePromises) return submitForPromise({ ...work, noun: () => `the result of \`${name}\`` });
  return submit({
    ...work,
    noun: () => `the \`${name}\` callback`,
    finish: (error, value) => (error === null && value !== undefined ? request.oncomplete(null, value) : request.oncomplete(error)),
  });
}

class FileHandle {
  /** @param {number} fd */
  constructor(fd) {
    this.fd = fd;
  }

  close() {
    const { fd } = this;
    this.fd = -1;
    return dispatch(CALLS.close(fd), 'close', [kUsePromises]);
  }

  releaseFD() {
    const { fd } = this;
    this.fd = -1;
    return fd;
  }

  getAsyncId() {
    return 0;
  }

  getReader() {
    refuse('a web stream over a file');
  }
}

/** The order of a folder's entries is the file system's own here, where `readdir` sorts them. */
class DirHandle {
  /** @param {unknown} path */
  constructor(path) {
    this.path = path;
    this.entries = operations.list(path);
  }

  /** @param {any[]} args */
  read(...args) {
    const [encoding, count] = args;
    return dispatch(onPath('readdir', this.path, lists, () => {
      if (this.entries.length > 1) sample('measurement');
      const batch = this.entries.splice(0, count);
      return batch.length === 0 ? null : batch.flatMap(([name, inode]) => [encode(name, encoding), entryType(inode)]);
    }), 'read', args);
  }

  /** @param {unknown[]} args */
  close(...args) {
    return dispatch({ syscall: 'closedir', touches: () => [], act() {} }, 'close', args);
  }
}

/** Calls `use` with a descriptor: the one given, or one that is open meanwhile. @template T @param {unknown} file @param {number} flags @param {number} mode @param {(fd: number) => T} use */
function withDescriptor(file, flags, mode, use) {
  if (typeof file === 'number') return use(file);
  const fd = /** @type {number} */ (now(CALLS.open(file, flags, mode)));
  return operations.closing(fd, () => use(fd));
}

/** Node reads until it gets nothing, so a write may land between two reads. @param {number} fd */
function readText(fd) {
  const call = { ...CALLS.readBuffers(fd, [], null), act: () => descriptors.readRest(fd) };
  const parts = [];
  for (;;) {
    const part = /** @type {Buffer} */ (now(call));
    if (part.length === 0) return Buffer.concat(parts).toString();
    parts.push(part);
  }
}

/** What the module loader asks of a path: 0 for a file, 1 for a folder, and less for neither. @param {unknown[]} args */
function internalModuleStat(...args) {
  const path = String(args.at(-1));
  if (tree.isInChangedPackage(path)) refuse('loading a module under a package.json that the program has changed');
  const inode = /** @type {import('./inode.cjs') | undefined} */ (now(onPath('stat', path, () => [], () => tree.peek(path)?.inode)));
  return inode ? Number(inode.isFolder) : -2;
}

const OTHERS = {
  FileHandle,
  internalModuleStat,
  openFileHandle(/** @type {any[]} */ ...args) {
    const call = CALLS.open(...args);
    return dispatch({ ...call, act: () => new FileHandle(/** @type {number} */ (call.act())) }, 'open', args);
  },
  readFileUtf8: (/** @type {unknown} */ file, /** @type {number} */ flags) => withDescriptor(file, flags, 0o666, readText),
  writeFileUtf8: (/** @type {any[]} */ ...[file, text, flags, mode]) => withDescriptor(file, flags, mode, (fd) => {
    now(CALLS.writeString(fd, text, null, 'utf8'));
  }),
};

function holdFolders() {
  onBinding('fs_dir', (dir) => {
    const opendir = (/** @type {unknown[]} */ ...args) => dispatch(onPath('opendir', args[0], lists, () => new DirHandle(args[0])), 'opendir', args);
    for (const name of ['opendir', 'opendirSync']) replace(dir, name, opendir);
  });
  Object.assign(binding('process_methods'), {
    cwd: tree.workingFolder,
    chdir: (/** @type {string} */ path) => asCall({ syscall: 'chdir', path: tree.workingFolder(), dest: path }, () => tree.changeFolder(path)),
  });
}

/** Node 20's `require` took its own reference to `internalModuleStat`. Setting it warns. */
function holdRequire() {
  withoutWarnings(() => {
    internal('internal/modules/cjs/loader').Module._stat = internalModuleStat;
  });
}

function install() {
  for (const [name, value] of Object.entries(fs)) {
    if (typeof value !== 'function' || KEPT.has(name)) continue;
    const what = name === 'StatWatcher' ? 'watching a file' : `\`fs.${name}\``;
    replace(fs, name, function refused() {
      refuse(what);
    });
  }
  for (const [name, make] of Object.entries(CALLS)) replace(fs, name, (/** @type {unknown[]} */ ...args) => dispatch(make(...args), name, args));
  for (const [name, standIn] of Object.entries(OTHERS)) replace(fs, name, standIn);
  holdFolders();
  if (major < 22) holdRequire();
}

module.exports = { install };
