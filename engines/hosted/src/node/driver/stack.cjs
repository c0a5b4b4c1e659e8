// Call stacks: where the program is, and what it sees of the driver, which is nothing.
'use strict';

const { binding, internal } = require('./internals.cjs');

/** @typedef {{ file: string, line: number }} Location */
/** @typedef {NodeJS.CallSite} Frame */

const { Error } = globalThis;
const { captureStackTrace } = Error;
const { relative } = internal('path');
const { fileURLToPath } = internal('internal/url');
const { prepareStackTraceCallback } = internal('internal/errors');

const FRAMES_LOOKED_AT = 24;
const COMMANDS_FILE = `${__dirname}/commands.cjs`;
const FETCH_FILE = 'node:internal/deps/undici/undici';
/** Node's functions that the driver calls in place of C++, which has no frames. */
const ENTRIES = new Set(['runInAsyncScope', 'runNextTicks']);

/** @type {{ stack?: Frame[] } | undefined} The object whose stack is being captured for the driver. */
let probe;
/** @type {WeakMap<object, Frame[]>} */
const framesOfErrors = new WeakMap();
let entryFolder = '/';
/** @type {Frame[]} Node's own frames under the entry point. */
let belowMain = [];

/** @param {Frame | undefined} frame */
const fileOf = (frame) => frame?.getFileName() ?? '';
/** @param {Frame | undefined} frame */
const isDrivers = (frame) => fileOf(frame).startsWith(`${__dirname}/`);
/** @param {Frame | undefined} frame */
const isNodes = (frame) => fileOf(frame).startsWith('node:');
/** Whether it is in undici, which is Node's `fetch`. @param {Frame | undefined} frame */
const isInFetch = (frame) => fileOf(frame) === FETCH_FILE;
/** @param {Frame | undefined} frame */
const isPrograms = (frame) => fileOf(frame) !== '' && !isNodes(frame) && !isDrivers(frame);

/** The frames that a plain run of Node would have. @param {Frame[]} frames */
function withoutDriver(frames) {
  const bottom = frames.findIndex((frame) => fileOf(frame) === COMMANDS_FILE);
  const shown = frames.filter((frame, at) => {
    const isBelowCommand = bottom >= 0 && at > bottom && !frame.isAsync();
    const isEntry = isDrivers(frames[at + 1]) && ENTRIES.has(frame.getFunctionName() ?? '');
    return !isDrivers(frame) && !isBelowCommand && !isEntry;
  });
  const isMain = fileOf(shown.at(-1)) === 'node:internal/modules/run_main' && !shown.at(-1)?.isAsync();
  return isMain && shown.length < Error.stackTraceLimit ? [...shown, ...belowMain] : shown;
}

/** The running code's frames, innermost first. @returns {Frame[]} */
function framesWithDriver(most = FRAMES_LOOKED_AT) {
  const limit = Error.stackTraceLimit;
  Reflect.set(Error, 'stackTraceLimit', most);
  probe = {};
  captureStackTrace(probe, framesWithDriver);
  const frames = probe.stack;
  Reflect.set(Error, 'stackTraceLimit', limit);
  // Inside `Error.prepareStackTrace`, V8 gives text.
  return Array.isArray(frames) ? frames : [];
}

/** The same, without the driver's own. */
const currentFrames = () => framesWithDriver().filter((frame) => !isDrivers(frame));

/** The innermost place in the program's own files, or else in its packages. @param {Frame[]} frames @returns {Location | null} */
function locate(frames = currentFrames()) {
  const candidates = frames.filter(isPrograms);
  const frame = candidates.find((each) => !fileOf(each).includes('/node_modules/')) ?? candidates[0];
  if (frame === undefined) return null;
  const name = fileOf(frame);
  const path = name.startsWith('file:') ? fileURLToPath(name) : name;
  return { file: path.startsWith('/') ? relative(entryFolder, path) : path, line: frame.getLineNumber() ?? 1 };
}

/** Where an error was made. Its `stack` must have been read. @param {any} error */
function locateError(error) {
  return locate(framesOfErrors.get(error) ?? []);
}

/** Whether the engine threw an error in the driver's own code. Its `stack` must have been read. @param {any} error */
function isDriversFault(error) {
  return isDrivers(framesOfErrors.get(error)?.[0]) && error.code === undefined;
}

/** @param {string} folder What locations are relative to. */
function locateFrom(folder) {
  entryFolder = folder;
}

function install() {
  binding('errors').setPrepareStackTraceCallback((/** @type {object} */ global, /** @type {object} */ error, /** @type {Frame[]} */ frames) => {
    if (error === probe) return frames;
    framesOfErrors.set(error, frames);
    return prepareStackTraceCallback(global, error, withoutDriver(frames));
  });
  belowMain = currentFrames();
}

module.exports = {
  FETCH_FILE,
  currentFrames,
  fileOf,
  framesWithDriver,
  install,
  isDrivers,
  isDriversFault,
  isInFetch,
  isNodes,
  isPrograms,
  locate,
  locateError,
  locateFrom,
};
