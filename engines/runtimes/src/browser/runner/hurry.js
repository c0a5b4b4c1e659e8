// Tells a loop of timers or frames that never ends from one that is only long, without waiting.

import { nextTask } from './turns.js';

/** @import { Run } from './run.js' */
/** @import { Work } from './types.js' */

/** Finding the next work is a linear search. */
const MOST_PENDING = 200;
/** What a task costs on the program's clock, so that timers come due beside a chain with no delay. */
const TASK_MS = 1;

/**
 * Runs the pending work ahead of time, by deadline, with the program's clock put forward.
 * That is no longer the browser's order, so nothing printed here counts: unless the program
 * goes on in the same way up to the limit on tasks, loopcheck runs it again at its own pace.
 * @param {Run} run
 */
export async function hurry(run) {
  if (!nextWork(run)) return;
  run.isHurried = true;
  const linesBefore = run.lines;
  if (!(await runAhead(run))) return run.finish({ again: null });
  const linesAtHalf = run.lines;
  const waiting = new Set(run.liveWork());
  // Work that has waited through the second half may yet end everything.
  const isLoop = (await runAhead(run, waiting)) && !run.liveWork().some((work) => waiting.has(work));
  if (!isLoop) run.finish({ again: null });
  else if (run.lines > linesAtHalf) run.finish({ end: 'printsForEver' });
  else run.finish(run.lines > linesBefore ? { again: run.lines } : { end: 'endless' });
}

/**
 * Runs half the limit on tasks. False if the work runs out first, or cannot be hurried.
 * @param {Run} run
 * @param {Set<Work>} [waiting] Loses whatever is run.
 */
async function runAhead(run, waiting) {
  const last = run.tasks + run.job.tasks / 2;
  while (run.tasks <= last && !run.isOver) {
    const work = nextWork(run);
    if (!work) return false;
    waiting?.delete(work);
    run.skewMs += Math.max(TASK_MS, work.due - run.now());
    try {
      work.fire();
    } catch {
      // An uncaught error does not end a run.
    }
    await nextTask();
  }
  return true;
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
