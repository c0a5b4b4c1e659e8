/** @import { Run } from '../run.js' */
/** @import { Tools } from '../types.js' */

/**
 * Takes the log.
 * @param {Run} run
 * @param {Tools} tools
 */
export function watchConsole(run, { around }) {
  for (const name of ['log', 'info', 'debug']) {
    around(console, name, (native, self, values) => {
      run.enter();
      run.log(values);
    });
  }
  // In Node these write to the log as well.
  for (const name of ['count', 'dir', 'dirxml', 'group', 'groupCollapsed', 'table', 'timeEnd', 'timeLog']) {
    around(console, name, () => run.refuse(`console.${name} in a browser`));
  }
}
