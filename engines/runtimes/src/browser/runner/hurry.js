// Tells a loop of timers or frames that never ends from one that is only long, without waiting.

import { nextTask } from './turns.js';

/** @import { Run } from './run.js' */

/** Finding the next work is a linear search. */
const MOST_PENDING = 200;

/**
 * Runs the pending work ahead of time, by deadline, with the program's clock put forward.
 * That is no longer the browser's order, so nothing printed here counts: unless the program
 * goes on in silence up to the limit on tasks, loopcheck runs it again at its own pace.
 * @param {Run} run
 */
export async function hurry(run) {
  if (!nextWork(run)) return;
  run.isHurried = true;
  const linesBefore = run.lines;
  while (run.silentTasks <= run.job.tasks && !run.isOver) {
    const work = nextWork(run);
    if (!work) return run.finish({ again: null });
    run.skewMs += Math.max(0, work.due - run.now());
    try {
      work.fire();
    } catch {
      // An uncaught error does not end a run.
    }
    await nextTask();
  }
  run.finish(run.lines === linesBefore ? { end: 'endless' } : { again: run.lines });
}

/**
 * The work that is due first, provided that all of it can be hurried.
 * @param {Run} run
 */
function nextWork(run) {
  const live = run.liveWork();
  if (live.length === 0 || live.length > MOST_PENDING || !live.every((work) => work.fire)) return undefined;
  const timed = /** @type {{ due: number, fire: () => void }[]} */ (live);
  return timed.reduce((first, work) => (work.due < first.due ? work : first));
}
