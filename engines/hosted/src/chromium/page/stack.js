// Places in the program's files.

/** @import { Location } from './types.js' */

/** The address of the program's folder. */
export const ROOT = `${origin}/`;

const DRIVERS_FOLDER = new URL('.loopcheck/', location.href).href;

/** What inline scripts are called in stacks. Their lines are those of the program's file. */
export const INLINE_SCRIPT = `${ROOT}.inline`;

const MOST_FRAMES = 40;

/**
 * One of V8's call sites.
 * @typedef {object} Frame
 * @property {() => string | null} getScriptNameOrSourceURL
 * @property {() => string | null} getFunctionName
 * @property {() => number} getLineNumber
 * @property {() => number} getPosition
 * @property {() => boolean} isAsync
 */

Object.assign(Error, { stackTraceLimit: MOST_FRAMES });

/** @param {string} address */
export function isDrivers(address) {
  return address.startsWith(DRIVERS_FOLDER);
}

/** The frames that are in the program's files, innermost first, and whether the outermost are missing. */
export function programStack() {
  const errors = /** @type {any} */ (Error);
  errors.prepareStackTrace = (/** @type {Error} */ error, /** @type {Frame[]} */ frames) => frames;
  const all = /** @type {Frame[]} */ (/** @type {unknown} */ (new Error().stack));
  errors.prepareStackTrace = undefined;
  const frames = all.filter((frame) => {
    const address = frame.getScriptNameOrSourceURL();
    return address && !isDrivers(address) && !frame.isAsync();
  });
  return { frames, isPartial: all.length === MOST_FRAMES && frames.at(-1) === all.at(-1) };
}

/**
 * The path of a file from the site's folder, or its whole address if it is elsewhere.
 * @param {string} address
 * @param {string} entry
 */
export function fileName(address, entry) {
  if (address === INLINE_SCRIPT || address === `${ROOT}.loopcheck-main.js`) return entry;
  if (!address.startsWith(ROOT)) return address;
  const [path] = address.slice(ROOT.length).split(/[?#]/);
  return path || entry;
}

/**
 * The innermost of some places. One in a package says little, so it is the last resort.
 * @param {Location[]} places
 * @returns {Location | null}
 */
export function bestPlace(places) {
  return places.find(({ file }) => !/(^|\/)node_modules\/|\.min\.js$/.test(file)) ?? places[0] ?? null;
}

/**
 * @param {string} entry
 * @param {Frame[]} frames
 */
export function locate(entry, frames = programStack().frames) {
  return bestPlace(
    frames.map((frame) => ({ file: fileName(frame.getScriptNameOrSourceURL() ?? '', entry), line: frame.getLineNumber() })),
  );
}
