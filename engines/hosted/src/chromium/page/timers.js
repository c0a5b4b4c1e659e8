// `setTimeout` and `setInterval`.
//
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps

import { aroundMethod } from './natives.js';

/** @import { Page } from './types.js' */

/** Past this nesting level, a delay is at least `CLAMP_MS`. */
const UNCLAMPED_LEVELS = 5;
const CLAMP_MS = 4;

/** @param {Page} page */
export function holdTimers({ run, errors }) {
  const { view } = run;
  const evaluate = view.eval;
  /** "The map of active timers". @type {Map<number, number>} */
  const active = new Map();
  let lastId = 0;
  let nesting = 0;

  /**
   * @param {{ id: number, repeats: boolean, call: () => unknown }} timer
   * @param {number} asked
   * @param {boolean} isAgain
   */
  const start = (timer, asked, isAgain) => {
    const level = nesting;
    const delay = level > UNCLAMPED_LEVELS ? Math.max(asked, CLAMP_MS) : asked;
    const due = run.clock.now + delay;
    const noun = `the ${asked} ms ${timer.repeats ? 'interval' : 'timer'}`;
    /** @param {number} job */
    const place = (job) => {
      if (isAgain) return { Repeat: { job, delay } };
      return timer.repeats ? { SetInterval: { job, delay } } : { SetTimer: { job, kind: 'Callback', delay } };
    };
    const steps = async () => {
      run.clock.advanceTo(due);
      nesting = level + 1;
      await errors.invoke(timer.call);
      if (active.delete(timer.id) && timer.repeats) start(timer, delay, true);
      nesting = 0;
    };
    const job =
      delay === asked
        ? run.hold(isAgain ? 'interval-rearm' : 'timer-order', noun, place, steps)
        : run.hold('timer-nesting', `${noun}, clamped to ${delay} ms`, place, steps);
    active.set(timer.id, job);
  };

  for (const name of ['setTimeout', 'setInterval']) {
    aroundMethod(view, name, (native, self, args) => {
      if (args.length === 0) return native.call(view);
      const [handler, given, ...rest] = args;
      const text = typeof handler === 'function' ? undefined : `${handler}`;
      const delay = Math.max(given | 0, 0);
      if (given !== undefined && given !== delay) run.rule('timer-conversion');
      const call = () => (text === undefined ? Reflect.apply(handler, view, rest) : evaluate(text));
      const id = (lastId += 1);
      start({ id, repeats: name === 'setInterval', call }, delay, false);
      return id;
    });
  }
  for (const name of ['clearTimeout', 'clearInterval']) {
    aroundMethod(view, name, (native, self, [given]) => {
      const id = given | 0;
      run.cancel(active.get(id));
      active.delete(id);
    });
  }
}
