// What the page shows its user: the log, and dialogs.

import { Unprintable, format } from '../format.js';
import { watchDialogs } from '../frame/dialogs.js';
import { USER_MS } from './input.js';
import { aroundMethod } from './natives.js';

/** @import { Tools } from '../types.js' */
/** @import { Run } from './run.js' */

/** In Node these write to the log as well. */
const UNLOGGED = ['count', 'dir', 'dirxml', 'group', 'groupCollapsed', 'table', 'timeEnd', 'timeLog'];

/** @param {Run} run */
export function takeLog(run) {
  const { console } = run.view;
  /** @param {unknown[]} values */
  const textOf = (values) => {
    try {
      return format(values);
    } catch (error) {
      if (error instanceof Unprintable) run.refuseCall(`printing ${error.message} in a browser`);
      throw error;
    }
  };
  for (const name of ['log', 'info', 'debug']) {
    aroundMethod(console, name, (native, self, values) => {
      const text = textOf(values);
      if (text.includes(location.host)) run.refuseCall("printing the page's own address, which differs from run to run");
      run.print(text);
    });
  }
  for (const name of UNLOGGED) aroundMethod(console, name, () => run.refuseCall(`\`console.${name}\` in a browser`));
}

/** Dialogs are logged and answered as on a real engine, but none opens. @param {Run} run */
export function holdDialogs(run) {
  const pause = () => {
    run.effect('Pause');
    run.clock.pass(USER_MS);
  };
  /** @type {any} */
  const runner = {
    job: { answers: run.setup.answers, dialogs: true },
    refuse: (/** @type {string} */ what) => run.refuseCall(what),
    print: (/** @type {string} */ text) => run.print(text),
    enter() {},
    send() {},
  };
  /** @type {Tools['around']} */
  const around = (owner, name, call) => aroundMethod(run.view, name, (native, self, args) => call(pause, self, args));
  watchDialogs(runner, /** @type {Tools} */ ({ around }));
}
