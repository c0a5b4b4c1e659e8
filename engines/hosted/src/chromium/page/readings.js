// The values that a program gets from clocks and from chance.

import { aroundGetter, aroundMethod } from './natives.js';

/** @import { Run } from './run.js' */

/** @param {Run} run */
export function holdClocks(run) {
  const { view } = run;
  const [dateAtStart, timeAtStart] = run.setup.variant.epoch;
  const dateNow = () => dateAtStart + run.readClock();
  const performanceNow = () => timeAtStart + run.readClock();

  const { Date } = view;
  aroundMethod(Date, 'now', dateNow);
  view.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (native, args, subclass) => Reflect.construct(native, args.length > 0 ? args : [dateNow()], subclass),
    apply: () => new Date(dateNow()).toString(),
  });
  aroundMethod(view.Performance.prototype, 'now', performanceNow);
  aroundGetter(view.Performance.prototype, 'timeOrigin', () => {
    run.sample('clock');
    return dateAtStart - timeAtStart;
  });

  /** @type {WeakMap<Event, number>} */
  const timeStamps = new WeakMap();
  aroundGetter(view.Event.prototype, 'timeStamp', (read, event) => {
    if (!timeStamps.has(event)) timeStamps.set(event, performanceNow());
    return timeStamps.get(event);
  });

  const formats = view.Intl.DateTimeFormat.prototype;
  aroundGetter(formats, 'format', (read) => (/** @type {unknown} */ date = dateNow()) => read()(date));
  aroundMethod(formats, 'formatToParts', (native, self, [date = dateNow()]) => native.call(self, date));

  /** @type {[object, string[]][]} These read the machine's clock, where the driver cannot stand in for it. */
  const measurements = [
    [view.PerformanceEntry.prototype, ['startTime', 'duration']],
    [view.Performance.prototype, ['timing', 'memory']],
    [view.AnimationTimeline.prototype, ['currentTime']],
    [view.IntersectionObserverEntry.prototype, ['time']],
  ];
  for (const [owner, names] of measurements) {
    for (const name of names) aroundGetter(owner, name, (read) => (run.sample('measurement'), read()));
  }
  // V8 builds these on first use, in the window of the code that asks. Asked from here, every frame would share them.
  const temporalNow = view.Reflect.get(view.Reflect.get(view, 'Temporal') ?? {}, 'Now') ?? {};
  for (const name of Object.getOwnPropertyNames(temporalNow)) {
    aroundMethod(temporalNow, name, (native, self, args) => (run.sample('measurement'), native.apply(self, args)));
  }
}

/** @param {Run} run */
export function holdChance(run) {
  const { view } = run;
  const [first, step] = run.setup.variant.chance;
  let next = first;
  aroundMethod(view.Math, 'random', () => {
    run.sample('chance');
    const value = next;
    next = (value + step) % 1;
    return value;
  });

  let state = (first * 2 ** 31) ^ (step * 2 ** 29);
  /** Bytes that differ with the variant and never repeat soon, so that ids made of them are distinct. */
  const randomByte = () => {
    run.sample('chance');
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return state >>> 24;
  };
  aroundMethod(view.Crypto.prototype, 'getRandomValues', (native, self, args) => {
    const array = native.apply(self, args);
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(randomByte));
    return array;
  });
  aroundMethod(view.Crypto.prototype, 'randomUUID', () =>
    'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', () => (randomByte() >> 4).toString(16)),
  );
}
