// The calls that take several steps on the thread pool with none of the program's code between them.
// Each becomes one request, so that its steps do not multiply the orders. A call with a signal, a
// descriptor or unusual options is left to Node, step by step.
'use strict';

const { binding, internal, internalAgain, onInternal, replace } = require('../internals.cjs');
const { ANY_NUMBER_OF_TRIPS, atOnce, submit, submitForPromise } = require('../requests.cjs');
const { currentFrames, fileOf } = require('../stack.cjs');
const { reads, writes } = require('./accesses.cjs');
const { CALLS, bytesOf } = require('./calls.cjs');
const descriptors = require('./descriptors.cjs');
const { asCall, withoutFrames } = require('./errors.cjs');
const operations = require('./operations.cjs');
const tree = require('./tree.cjs');

/** @typedef {Omit<import('../requests.cjs').Work, 'finish' | 'noun'>} Work */

const { Buffer, Error } = globalThis;
const fs = internal('fs');
const { getOptions, getValidatedPath, stringToFlags } = internal('internal/fs/utils');
const { parseFileMode } = internal('internal/validators');
const BYTES_IN_ONE_TRIP = 512 * 1024;
const OWNER_READS_AND_WRITES = 0o600;

/** @param {unknown} path @param {number} flags @param {number} mode */
const open = (path, flags, mode) => asCall({ syscall: 'open', path }, () => descriptors.open(path, flags, mode));

/** @param {unknown} path @param {number} flags @returns {Generator<void, Buffer>} */
function* readSteps(path, flags) {
  const fd = open(path, flags, 0o666);
  try {
    yield;
    const { inode } = descriptors.get(fd);
    const { size } = inode;
    yield;
    // A file that seems empty is read to its end.
    return asCall({ syscall: 'read' }, () => Buffer.from(inode.data.subarray(0, size || undefined)));
  } finally {
    descriptors.close(fd);
  }
}

/** @param {unknown} path @param {number} flags @param {number} mode @param {Uint8Array} bytes @returns {Generator<void, void>} */
function* writeSteps(path, flags, mode, bytes) {
  const fd = open(path, flags, mode);
  try {
    yield;
    asCall({ syscall: 'write' }, () => descriptors.write(fd, bytes, null));
  } finally {
    descriptors.close(fd);
  }
}

/** A call whose file cannot be opened takes one trip. @param {boolean} opens @param {number} least @param {number} bytes */
function tripsFor(opens, least, bytes) {
  if (!opens) return { least: 1, most: 1 };
  return { least, most: bytes > BYTES_IN_ONE_TRIP ? ANY_NUMBER_OF_TRIPS : least };
}

/** @param {unknown} path @param {number} flags @param {number} trips @returns {Work} */
function reading(path, flags, trips) {
  const inode = tree.peek(path)?.inode;
  const accesses = descriptors.opensByWriting(flags) ? writes(path) : reads(path);
  return { steps: readSteps(path, flags), accesses, trips: tripsFor(inode != null, trips, inode?.size ?? 0), mayOnlyFailToOpen: flags === fs.constants.O_RDONLY };
}

/** @param {unknown} path @param {number} flags @param {number} mode @param {Uint8Array} bytes @param {number} trips @returns {Work} */
function writing(path, flags, mode, bytes, trips) {
  const entry = tree.peek(path);
  const { O_CREAT, O_EXCL } = fs.constants;
  const opens = entry !== null && (entry.inode === null ? Boolean(flags & O_CREAT) : !entry.inode.isFolder && !(flags & O_EXCL));
  const accesses = writes(path).map((access) => ({ ...access, keepsName: (mode & OWNER_READS_AND_WRITES) === OWNER_READS_AND_WRITES }));
  return { steps: writeSteps(path, flags, mode, bytes), accesses, trips: tripsFor(opens, trips, bytes.length), mayOnlyFailToOpen: !(flags & O_EXCL) };
}

/** Open, `fstat`, read and close. @param {unknown} path @param {unknown} given @returns {Work | undefined} */
function planRead(path, given) {
  const { flag, signal, encoding } = getOptions(given, { flag: 'r' });
  if (signal !== undefined) return undefined;
  const work = reading(getValidatedPath(path), stringToFlags(flag || 'r'), 4);
  const decoding = function* () {
    const bytes = yield* /** @type {Generator<void, Buffer>} */ (work.steps);
    return encoding ? bytes.toString(encoding) : bytes;
  };
  return { ...work, steps: decoding() };
}

/** Open, write and close. @param {boolean} isPromise @param {any[]} args @returns {Work | undefined} */
function planWrite(isPromise, [path, data, given]) {
  const { flag, mode, encoding, signal, flush } = getOptions(given, { encoding: 'utf8', mode: 0o666, flag: 'w' });
  if (signal !== undefined || flush || !(typeof data === 'string' || ArrayBuffer.isView(data))) return undefined;
  const bytes = typeof data === 'string' ? Buffer.from(data, encoding || 'utf8') : bytesOf(data);
  const trips = isPromise && bytes.length === 0 ? 2 : 3;
  return writing(getValidatedPath(path), stringToFlags(flag || 'w'), parseFileMode(mode, 'mode', 0o666), bytes, trips);
}

/** `lstat`, and then a walk that removes. @param {unknown} given @param {any} options @returns {Work | undefined} */
function planRemove(given, options) {
  const path = getValidatedPath(given);
  const inode = tree.peek(path, tree.NO_FOLLOW)?.inode;
  if (inode == null || options?.force !== true || options.recursive !== true) return undefined;
  const steps = atOnce(() => asCall({ syscall: 'rm', path }, () => operations.removeAll(path)));
  return { steps, accesses: writes(path), trips: { least: 2, most: ANY_NUMBER_OF_TRIPS } };
}

/** Arguments that do not pass are left to Node, which has the right error for them. @param {() => Work | undefined} plan */
function attempt(plan) {
  try {
    return plan();
  } catch {
    return undefined;
  }
}

/** @typedef {(isPromise: boolean, args: any[]) => Work | undefined} Plan */

/** @param {string} name @param {Plan} plan */
function foldCallback(name, plan) {
  const { [name]: original, open, write, close } = fs;
  fs[name] = (/** @type {any[]} */ ...args) => {
    const callback = args.at(-1);
    // `writeFile` goes through these, and the program may have replaced them.
    const runsProgram = name === 'writeFile' && (fs.open !== open || fs.write !== write || fs.close !== close);
    const work = typeof callback === 'function' && !runsProgram ? attempt(() => plan(false, args.slice(0, -1))) : undefined;
    if (work === undefined) return original(...args);
    return submit({
      ...work,
      noun: () => `the \`${name}\` callback`,
      finish: (error, value) => (value === undefined ? callback(withoutFrames(error)) : callback(null, value)),
    });
  };
  replace(fs[name], 'name', name);
}

/** @param {any} promises @param {string} name @param {Plan} plan */
function foldPromise(promises, name, plan) {
  const original = promises[name];
  const settle = async (/** @type {Work} */ work) => {
    const isLoaders = fileOf(currentFrames()[0]).startsWith('node:internal/modules/esm/');
    try {
      return await submitForPromise({ ...work, isLoaders, noun: () => `the result of \`${name}\`` });
    } catch (/** @type {any} */ error) {
      Error.captureStackTrace(error);
      throw error;
    }
  };
  promises[name] = (/** @type {any[]} */ ...args) => {
    const work = attempt(() => plan(true, args));
    return work === undefined ? original(...args) : settle(work);
  };
  replace(promises[name], 'name', name);
}

/** A class like Node 26's jobs, which do a whole call in one trip. @param {string} name @param {(...args: any[]) => Work} plan */
function jobClass(name, plan) {
  return class {
    /** @type {(...results: unknown[]) => void} Node sets this before `run`. */
    ondone = () => {};

    /** @param {unknown[]} args */
    constructor(...args) {
      this.work = plan(...args);
    }

    run() {
      const NO_DESCRIPTOR = -1;
      submit({
        ...this.work,
        noun: () => `the result of \`${name}\``,
        finish: (error, bytes) => (bytes === undefined ? this.ondone(withoutFrames(error)) : this.ondone(null, bytes, NO_DESCRIPTOR)),
      });
    }
  };
}

function holdJobs() {
  Object.assign(binding('fs'), {
    ReadFileJob: jobClass('readFile', (path, flags) => reading(path, flags, 1)),
    WriteFileJob: jobClass('writeFile', (path, flags, mode, data) => writing(path, flags, mode, bytesOf(data), 1)),
    CpDirJob: jobClass('cp', (...args) => {
      const call = CALLS.cpSyncCopyDir(...args);
      return { steps: atOnce(() => asCall(call, call.act)), accesses: call.touches() };
    }),
  });
  // `fs` took the real classes while Node started.
  const { readFile, writeFile } = internalAgain('fs');
  Object.assign(fs, { readFile, writeFile });
}

function install() {
  /** @type {Record<string, Plan>} */
  const plans = { rm: (_, [path, options]) => planRemove(path, options) };
  if ('ReadFileJob' in binding('fs')) {
    holdJobs();
  } else {
    plans.readFile = (_, [path, options]) => planRead(path, options);
    plans.writeFile = planWrite;
  }
  for (const [name, plan] of Object.entries(plans)) foldCallback(name, plan);
  // The callback form goes through `fs.writeFile`.
  if (plans.writeFile) plans.appendFile = (_, [path, data, options]) => planWrite(true, [path, data, getOptions(options, { flag: 'a' })]);
  onInternal('internal/fs/promises', ({ exports }) => {
    for (const [name, plan] of Object.entries(plans)) foldPromise(exports, name, plan);
  });
}

module.exports = { install };
