// Fakes the timers and immediates, and leaves ticks and microtasks real.
// Whenever the real loop runs dry, `runAllAsync` winds the clock, as a test would.
const { install } = require('@sinonjs/fake-timers');

const clock = install({ toNotFake: ['nextTick', 'queueMicrotask'] });

function windClock() {
  if (clock.countTimers() === 0) return false;
  clock.runAllAsync().catch((/** @type {unknown} */ error) =>
    process.nextTick(() => {
      throw error;
    }),
  );
  return true;
}

// The program must not hear `beforeExit` while it still has timers.
const emit = /** @type {(event: string, ...args: unknown[]) => boolean} */ (process.emit.bind(process));
Object.assign(process, {
  emit(/** @type {string} */ event, /** @type {unknown[]} */ ...args) {
    if (event !== 'beforeExit') return emit(event, ...args);
    if (windClock()) return false;
    process.nextTick(() => queueMicrotask(windClock));
    return emit(event, ...args);
  },
});
