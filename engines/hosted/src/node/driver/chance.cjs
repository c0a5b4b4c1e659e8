// Random numbers and ids, which are the run's variant's, and values that only the machine knows.
'use strict';

const { internal, onBinding, replace } = require('./internals.cjs');
const { run, sample } = require('./report.cjs');
const { isForRunner } = require('./runners/own-use.cjs');

const { imul } = Math;

/** The functions whose real result the program gets, though it changes from run to run. */
const MEASUREMENTS = {
  process_methods: ['availableMemory', 'cpuUsage', 'memoryUsage', 'resourceUsage', 'rss', 'threadCpuUsage'],
  os: ['getCPUs', 'getFreeMem', 'getLoadAvg', 'getUptime'],
  v8: ['updateHeapCodeStatisticsBuffer', 'updateHeapSpaceStatisticsBuffer', 'updateHeapStatisticsBuffer'],
  performance: ['loopIdleTime', 'uvMetricsInfo'],
  report: ['getReport'],
  // A new context has a clock and a `Math.random` of its own.
  contextify: ['makeContext'],
};

/** @type {number | undefined} */
let byteState;

/** Marks each call of `owner[name]` as a sample. @param {any} owner @param {PropertyKey} name @param {import('./report.cjs').SampleKind} kind */
function markAsSample(owner, name, kind) {
  const original = owner?.[name];
  if (typeof original !== 'function') return;
  replace(owner, name, new Proxy(original, {
    apply(target, self, args) {
      sample(kind);
      return Reflect.apply(target, self, args);
    },
  }));
}

/** Bytes that differ with the variant and never repeat soon, so that ids made of them are distinct. */
function randomByte() {
  const [first, step] = run.variant.chance;
  byteState ??= (first * 2 ** 31) ^ (step * 2 ** 29);
  // A counter, mixed with the multipliers of MurmurHash3.
  byteState = (byteState + 0x9e3779b9) | 0;
  const mixed = imul(byteState ^ (byteState >>> 16), 0x85ebca6b);
  return imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 24;
}

/** @param {ArrayBufferView | ArrayBuffer} target @param {number} offset @param {number} length */
function fillRandomly(target, offset, length) {
  sample('chance');
  const isView = ArrayBuffer.isView(target);
  const bytes = new Uint8Array(isView ? target.buffer : target, (isView ? target.byteOffset : 0) + offset, length);
  for (let at = 0; at < length; at++) bytes[at] = randomByte();
}

/** The `nth` of some ids whose real values are the system's own business. @param {number} nth */
function arbitraryId(nth) {
  sample('id');
  return run.variant.first_id + nth;
}

function holdRandom() {
  /** @type {number | undefined} */
  let next;
  let forRunner = 0;
  replace(Math, 'random', function random() {
    if (isForRunner()) {
      forRunner++;
      return (forRunner * Math.SQRT2) % 1;
    }
    sample('chance');
    const value = next ?? run.variant.chance[0];
    next = (value + run.variant.chance[1]) % 1;
    return value;
  });
}

function install() {
  holdRandom();
  for (const [name, nth] of Object.entries({ pid: 4000, ppid: 3000 })) {
    Object.defineProperty(process, name, { get: () => arbitraryId(nth), set() {}, enumerable: true, configurable: true });
  }
  for (const [bindingName, names] of Object.entries(MEASUREMENTS)) {
    onBinding(bindingName, (exports) => names.forEach((name) => markAsSample(exports, name, 'measurement')));
  }
  // Node copied these from the binding while it started.
  for (const name of MEASUREMENTS.process_methods) markAsSample(process, name, 'measurement');
  // Async ids count Node's own work, of which the driver does some in another way.
  for (const name of ['executionAsyncId', 'triggerAsyncId']) markAsSample(internal('async_hooks'), name, 'incidental');
  onBinding('crypto', (crypto) => {
    for (const Class of [crypto.DiffieHellman, crypto.DiffieHellmanGroup, crypto.ECDH]) markAsSample(Class.prototype, 'generateKeys', 'chance');
    markAsSample(crypto.Sign.prototype, 'sign', 'chance');
    markAsSample(crypto, 'publicEncrypt', 'chance');
  });
}

module.exports = { arbitraryId, fillRandomly, install, markAsSample };
