// The errors of the file system, as Node's C++ words them.
'use strict';

const { binding, internal } = require('../internals.cjs');

const { Error } = globalThis;

/** What a step of the file system throws. It does not know yet which call it is part of. */
class Errno {
  /** @param {string} code Such as "ENOENT". */
  constructor(code) {
    this.code = code;
  }
}

/** @param {string} code @returns {never} */
function fail(code) {
  throw new Errno(code);
}

/**
 * Runs `act`, and turns an `Errno` into Node's error for that call.
 * @template T
 * @param {{ syscall: string, path?: unknown, dest?: unknown }} call
 * @param {() => T} act
 * @returns {T}
 */
function asCall({ syscall, path, dest }, act) {
  try {
    return act();
  } catch (cause) {
    if (!(cause instanceof Errno)) throw cause;
    const errno = binding('uv')[`UV_${cause.code}`];
    const [, description] = internal('internal/errors').uvErrmapGet(errno);
    const paths = [path, dest].filter((each) => each !== undefined).map((each) => ` '${each}'`).join(' ->');
    const error = Object.assign(new Error(`${cause.code}: ${description}, ${syscall}${paths}`), { errno, code: cause.code, syscall });
    if (path !== undefined) Object.assign(error, { path: String(path) });
    if (dest !== undefined) Object.assign(error, { dest: String(dest) });
    throw error;
  }
}

/** C++ makes the error of a request with no JavaScript on the stack. @param {any} error */
function withoutFrames(error) {
  if (error instanceof Error) error.stack = `${error.name}: ${error.message}`;
  return error;
}

module.exports = { Errno, asCall, fail, withoutFrames };
