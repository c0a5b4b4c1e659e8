// Goes ahead of a program, with a line that fills `plannedDelays`.

/** @type {Record<string, number>} */
const plannedDelays = {};

/** Keeps the thread busy for as long as the plan says at this point, as a slow machine would. */
function injectDelay(/** @type {string} */ point) {
  const end = performance.now() + (plannedDelays[point] ?? 0);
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
