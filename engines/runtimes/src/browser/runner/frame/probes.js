/** @import { Run } from '../run.js' */

/**
 * In the copy of a suspect program, shows the run what no wrapper can: reactions to promises,
 * and turns of a loop that has no way out.
 * @param {Run} run
 */
export function watchProbes(run) {
  if (!run.job.probed) return;
  // Throwing gets the page out of the runaway, so that the browser can run the next program.
  const leaveIfOver = () => {
    if (run.isOver) throw new Error('the run is over');
  };
  /** @type {<T>(value: T) => T} */
  const awaiting = (value) => {
    leaveIfOver();
    run.enter();
    return value;
  };
  let spins = 0;
  const spinning = () => {
    spins += 1;
    if (spins > run.job.iterations) run.finishStuck('hung');
    leaveIfOver();
  };
  Object.defineProperty(window, 'loopcheckProbe', { value: { awaiting, spinning } });
  // Both `then` and `await` read a promise's constructor.
  const NativePromise = Promise;
  Object.defineProperty(Promise.prototype, 'constructor', { get: () => awaiting(NativePromise) });
}
