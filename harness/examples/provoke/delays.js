// Goes ahead of a program, with a line that fills `plannedDelays`.

/** @type {Record<string, number>} */
const plannedDelays = {};

let timeScale = 1;

/** Keeps the thread busy for as long as the plan says at this point, as a slow machine would. */
function injectDelay(/** @type {string} */ point) {
  const end = performance.now() + (plannedDelays[point] ?? 0) * timeScale;
  while (performance.now() < end);
}

{
  const log = console.log;
  console.log = (...values) => {
    log(...values);
    injectDelay(values.join(' '));
  };
  // The first reading of the clock is slow.
  injectDelay('start');
}

/** Makes all of Node's timers wait longer in proportion, which is how a faster machine sees them. */
// eslint-disable-next-line no-unused-vars -- The line after this script may call it.
function stretchTime(/** @type {number} */ scale) {
  timeScale = scale;
  const now = Date.now;
  Date.now = () => Math.floor(now() / scale);
  const stretch = (/** @type {Function} */ set) => (/** @type {Function} */ callback, /** @type {number} */ delay) =>
    set(callback, scale * (delay >= 1 && delay < 2 ** 31 ? Math.trunc(delay) : 1));
  Object.assign(globalThis, { setTimeout: stretch(setTimeout), setInterval: stretch(setInterval) });
}
