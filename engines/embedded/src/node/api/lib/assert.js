'use strict';
const host = require('./internals');

class AssertionError extends Error {
  /** @param {{message?: unknown, actual?: unknown, expected?: unknown, operator?: string}} details */
  constructor({ message, actual, expected, operator }) {
    const varies = host.unknowable('the message of a failed assertion');
    // Some versions add a diff to the program's own message.
    const mayHaveDiff = operator === 'strictEqual' || operator === 'deepStrictEqual';
    super(message === undefined ? varies : `${message}${mayHaveDiff ? varies : ''}`);
    Object.defineProperty(this, 'name', { value: 'AssertionError', writable: true, configurable: true });
    Object.assign(this, {
      generatedMessage: message === undefined,
      code: 'ERR_ASSERTION',
      actual,
      expected,
      operator: operator || host.unknowable("this assertion's operator"),
      [host.unknowable("the list of an assertion error's members")]: null,
    });
  }

  toString() {
    return `${this.name} [ERR_ASSERTION]: ${this.message}`;
  }
}

/** @param {unknown} holds @param {unknown} message @param {object} [values] */
function check(holds, message, values) {
  if (!holds) throw message instanceof Error ? message : new AssertionError({ message, ...values });
}

/** @param {any} a @param {any} b @param {boolean} strict @returns {boolean} */
function deeplyEqual(a, b, strict) {
  /** @type {(value: unknown) => boolean} */
  const isObject = (value) => typeof value === 'object' && value !== null;
  if (a === b || !isObject(a) || !isObject(b)) {
    return Object.is(a, b) || (!strict && isObject(a) === isObject(b) && a == b);
  }
  for (const value of [a, b]) {
    const plain = Array.isArray(value) || Object.prototype.toString.call(value) === '[object Object]';
    if (!plain || Object.getOwnPropertySymbols(value).length > 0) host.refuse('deep comparison of anything but arrays and plain objects');
  }
  const keys = Object.keys(a);
  return (
    (strict ? Object.getPrototypeOf(a) === Object.getPrototypeOf(b) : Array.isArray(a) === Array.isArray(b)) &&
    (!Array.isArray(a) || a.length === b.length) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.prototype.propertyIsEnumerable.call(b, key) && deeplyEqual(a[key], b[key], strict))
  );
}

/** @param {any} error @param {any} expected */
function matches(error, expected) {
  if (expected === undefined || typeof expected === 'string') return true;
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === 'function') {
    if (expected.prototype && error instanceof expected) return true;
    return expected !== Error && !(expected.prototype instanceof Error) && expected(error) === true;
  }
  const keys = Object.keys(expected).concat(expected instanceof Error ? ['name', 'message'] : []);
  return keys.every((key) => {
    const [found, wanted] = [error[key], expected[key]];
    return wanted instanceof RegExp && typeof found === 'string' ? wanted.test(found) : deeplyEqual(found, wanted, true);
  });
}

/** What `run` throws, as a list of none or one. @param {Function} run */
function thrownBy(run) {
  try {
    run();
    return [];
  } catch (error) {
    return [error];
  }
}

/** The same for a promise, or a function that gives one. @param {any} source */
async function rejectionOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  try {
    await promise;
    return [];
  } catch (error) {
    return [error];
  }
}

/** @param {unknown[]} thrown @param {unknown} expected @param {unknown} message */
const expectError = (thrown, expected, message) => check(thrown.length > 0 && matches(thrown[0], expected), message);

/** @param {unknown[]} thrown @param {unknown} expected */
function expectNone(thrown, expected) {
  if (thrown.length > 0 && !matches(thrown[0], expected)) throw thrown[0];
  check(thrown.length === 0, undefined);
}

/**
 * @param {string} operator
 * @param {(actual: any, expected: any) => boolean} holds
 * @returns {(actual: unknown, expected: unknown, message?: unknown) => void}
 */
const comparing = (operator, holds) => (actual, expected, message) => check(holds(actual, expected), message, { actual, expected, operator });

/** @param {boolean} strict */
function flavour(strict) {
  /** @param {unknown} value @param {unknown} message */
  const ok = (value, message) => check(value, message, { actual: value, expected: true, operator: '==' });
  const exact = {
    strictEqual: comparing('strictEqual', Object.is),
    notStrictEqual: comparing('notStrictEqual', (a, b) => !Object.is(a, b)),
    deepStrictEqual: comparing('deepStrictEqual', (a, b) => deeplyEqual(a, b, true)),
    notDeepStrictEqual: comparing('notDeepStrictEqual', (a, b) => !deeplyEqual(a, b, true)),
  };
  return Object.assign(ok, exact, {
    ok,
    AssertionError,
    equal: strict ? exact.strictEqual : comparing('==', (a, b) => a == b || Object.is(a, b)),
    notEqual: strict ? exact.notStrictEqual : comparing('!=', (a, b) => a != b && !Object.is(a, b)),
    deepEqual: strict ? exact.deepStrictEqual : comparing('deepEqual', (a, b) => deeplyEqual(a, b, false)),
    notDeepEqual: strict ? exact.notDeepStrictEqual : comparing('notDeepEqual', (a, b) => !deeplyEqual(a, b, false)),
    match: comparing('match', (text, pattern) => pattern.test(text)),
    fail: (message = 'Failed') => check(false, message),
    /** @param {unknown} error */
    ifError: (error) => check(error === undefined || error === null, undefined),
    /** @param {Function} run @param {unknown} expected @param {unknown} message */
    throws: (run, expected, message) => expectError(thrownBy(run), expected, message),
    /** @param {Function} run @param {unknown} expected */
    doesNotThrow: (run, expected) => expectNone(thrownBy(run), expected),
    /** @param {unknown} source @param {unknown} expected @param {unknown} message */
    rejects: async (source, expected, message) => expectError(await rejectionOf(source), expected, message),
    /** @param {unknown} source @param {unknown} expected */
    doesNotReject: async (source, expected) => expectNone(await rejectionOf(source), expected),
  });
}

const strict = flavour(true);
exports.default = Object.assign(flavour(false), { strict: Object.assign(strict, { strict }) });
/** @param {unknown} a @param {unknown} b */
exports.isDeepStrictEqual = (a, b) => deeplyEqual(a, b, true);
