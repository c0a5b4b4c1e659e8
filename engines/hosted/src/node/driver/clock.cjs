// The program's clocks. The model says what they show, and which readings are a busy-wait.
'use strict';

const { markAsSample } = require('./chance.cjs');
const { binding, internal, onInternal, replace, replacePrimordials } = require('./internals.cjs');
const { now, passTime, run, sample, stop } = require('./report.cjs');
const { currentFrames, fileOf, isInFetch, isPrograms } = require('./stack.cjs');
const { isForRunner } = require('./runners/own-use.cjs');

const RealDate = Date;
/** The model tells one reading's place from another's by this many frames. */
const FRAMES_OF_A_PLACE = 8;
/** Node's modules that show their own `Date.now()`: in a file's `lastModified`, and in what `crlfDelay` takes for one line break. */
const MODULES_THAT_READ_THE_DATE = ['internal/file', 'internal/readline/interface', 'readline'];

/** The ms since the program started. */
function read() {
  const frames = currentFrames().slice(0, FRAMES_OF_A_PLACE);
  // Node's `fetch` times its own work, and shows that to no one.
  const reader = frames.find((frame) => isInFetch(frame) || isPrograms(frame));
  if (isInFetch(reader) || isForRunner(frames)) return now();
  sample('clock');
  return passTime({ read: frames.map((frame) => `${fileOf(frame)}:${frame.getPosition()}`).join() });
}

const dateNow = () => run.variant.epoch[0] + read();
const performanceNow = () => run.variant.epoch[1] + read();

/** What `Date.now()` would give, without the program's asking. */
const currentDate = () => run.variant.epoch[0] + now();

function holdDate() {
  /** @type {DateConstructor} */
  const HeldDate = new Proxy(RealDate, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [dateNow()], newTarget),
    apply: () => new RealDate(dateNow()).toString(),
  });
  replace(RealDate, 'now', function now() {
    return dateNow();
  });
  replace(RealDate.prototype, 'constructor', HeldDate);
  replace(globalThis, 'Date', HeldDate);
  for (const id of MODULES_THAT_READ_THE_DATE) replacePrimordials(id, { DateNow: dateNow });
}

function holdHighResolutionClocks() {
  Object.assign(internal('internal/perf/utils'), {
    now: performanceNow,
    getTimeOriginTimestamp() {
      sample('clock');
      return run.variant.epoch[0] - run.variant.epoch[1];
    },
  });
  const methods = binding('process_methods');
  const fields = methods.hrtimeBuffer;
  const nanoseconds = () => Math.round(performanceNow() * 1e6);
  methods.hrtime = () => {
    const time = nanoseconds();
    fields.set([0, time / 1e9, time % 1e9]);
  };
  methods.hrtimeBigInt = () => {
    new BigUint64Array(fields.buffer, 0, 1)[0] = BigInt(nanoseconds());
  };
  process.uptime = function uptime() {
    return performanceNow() / 1000;
  };
}

/** No other thread can wake it, so a wait lasts as long as it may. */
function holdAtomicsWait() {
  const original = /** @type {(...args: unknown[]) => string} */ (Atomics.wait);
  replace(Atomics, 'wait', function wait(/** @type {unknown[]} */ ...[array, index, value, timeout]) {
    const result = original(array, index, value, 0);
    if (result !== 'timed-out') return result;
    const ms = Number(timeout);
    if (!(ms < 2 ** 32)) stop({ End: { end: 'hung' } });
    if (ms >= 1) passTime({ wait: Math.floor(ms) });
    return result;
  });
}

/** These read the machine's clock, where the driver cannot stand in for it. */
function markRealClocks() {
  const markGetter = (/** @type {object} */ owner, /** @type {string} */ name, /** @type {(value: any) => unknown} */ wrap) => {
    const { get } = /** @type {{ get: () => unknown }} */ (Object.getOwnPropertyDescriptor(owner, name));
    Object.defineProperty(owner, name, { get() { return wrap(get.call(this)); } });
  };
  const { Event } = internal('internal/event_target');
  markGetter(Event.prototype, 'timeStamp', (time) => {
    sample('measurement');
    return time;
  });
  markAsSample(Event.prototype, internal('util').inspect.custom, 'measurement');
  const { prototype } = Intl.DateTimeFormat;
  const { formatToParts } = prototype;
  markGetter(prototype, 'format', (format) => (/** @type {unknown} */ date = dateNow()) => format(date));
  replace(prototype, 'formatToParts', /** @this {Intl.DateTimeFormat} */ function (date = dateNow()) {
    return formatToParts.call(this, date);
  });
  const temporalNow = Reflect.get(globalThis, 'Temporal')?.Now ?? {};
  for (const name of Object.getOwnPropertyNames(temporalNow)) markAsSample(temporalNow, name, 'measurement');
}

/** These tell when Node's own loop started and how long it has idled, though it never turns here. */
function markLoopTimes() {
  onInternal('internal/perf/event_loop_utilization', (exports) => markAsSample(exports, 'eventLoopUtilization', 'measurement'));
  onInternal('internal/perf/performance', ({ Performance: { prototype } }) => {
    const { nodeTiming } = prototype;
    Object.defineProperty(prototype, 'nodeTiming', {
      get() {
        sample('measurement');
        return nodeTiming;
      },
    });
  });
}

function install() {
  holdDate();
  holdHighResolutionClocks();
  holdAtomicsWait();
  markRealClocks();
  markLoopTimes();
}

module.exports = { currentDate, install };
