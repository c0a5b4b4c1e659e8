/**
 * Makes all of Node's timers and clocks slower, in one proportion. To the program, the machine is then that much
 * faster: a worker or a child can start before a short timer fires, which no stall would bring about.
 * @param {number} factor
 */
// eslint-disable-next-line no-unused-vars -- The line that follows this script calls it.
function slowClocks(factor) {
  const slowed = new WeakSet();
  // Every timer passes here before it starts, even one that Node makes for itself.
  require('async_hooks')
    .createHook({
      init(id, type, trigger, /** @type {any} */ timer) {
        if (type !== 'Timeout' || slowed.has(timer)) return;
        slowed.add(timer);
        timer._idleTimeout = Math.min(Math.trunc(timer._idleTimeout) * factor, 2 ** 31 - 1);
        if (timer._repeat) timer._repeat = timer._idleTimeout;
      },
    })
    .enable();

  const { now } = Date;
  const start = now();
  const slowNow = () => start + Math.floor((now() - start) / factor);
  Date.now = slowNow;
  globalThis.Date = new Proxy(Date, {
    construct: (native, args, subclass) => Reflect.construct(native, args.length > 0 ? args : [slowNow()], subclass),
  });

  const sinceStart = performance.now.bind(performance);
  performance.now = () => sinceStart() / factor;

  const { bigint } = process.hrtime;
  const nanoseconds = () => bigint() / BigInt(factor);
  /** @type {(since?: [number, number]) => [number, number]} */
  const hrtime = ([seconds, rest] = [0, 0]) => {
    const total = nanoseconds() - BigInt(seconds) * 1_000_000_000n - BigInt(rest);
    return [Number(total / 1_000_000_000n), Number(total % 1_000_000_000n)];
  };
  process.hrtime = Object.assign(hrtime, { bigint: nanoseconds });

  Atomics.wait = new Proxy(Atomics.wait, {
    apply: (native, self, [cells, index, value, ms]) => Reflect.apply(native, self, [cells, index, value, ms * factor]),
  });
}
