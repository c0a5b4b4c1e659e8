// Starts the program inside a request, since workerd allows timers nowhere else.

/** @typedef {{ script?: string, module?: string, evaluator: { eval(source: string): void } }} Bindings */

/** @param {unknown} error */
function giveUp(error) {
  console.error(`loopcheck: lacks a way to go on after the program itself throws (${error})`);
}

export default {
  /** @type {(controller: unknown, bindings: Bindings) => Promise<never>} */
  test(_, { script = '', module, evaluator }) {
    // workerd runs all waiting microtasks inside the first call of any method of `console`. That one
    // fault would fail many cases and hide what they test, so the first call is made here.
    console.error('');
    try {
      if (module) import(module).catch(giveUp);
      else evaluator.eval(script);
    } catch (error) {
      giveUp(error);
    }
    // The request stays open, and workerd cancels it once nothing is left to run.
    return new Promise(() => {});
  },
};
