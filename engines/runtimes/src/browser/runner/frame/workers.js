/** @import { Run } from '../run.js' */
/** @import { Tools } from '../types.js' */

/**
 * Notes which workers are running. What they will still do cannot be known, so a run that has one
 * left when nothing else is pending is refused.
 * @param {Run} run
 * @param {Tools} tools
 */
export function watchWorkers(run, { around, listen, onConstruct }) {
  const { apply } = Reflect;

  // A page's broadcast channels have names of the run's own, which a worker's would not match.
  const used = new Set();
  /** @param {string} name */
  const noteUse = (name) => {
    used.add(name);
    if (used.size > 1) run.refuse('a BroadcastChannel beside a Worker, which loopcheck cannot follow');
  };
  onConstruct('BroadcastChannel', () => noteUse('BroadcastChannel'));

  onConstruct('Worker', (worker) => {
    noteUse('Worker');
    run.workers.add(worker);
    for (const type of ['message', 'messageerror', 'error']) listen(worker, type, () => run.enterTask());
  });
  around(Worker.prototype, 'terminate', (native, worker, args) => {
    apply(native, worker, args);
    run.workers.delete(worker);
  });
}
