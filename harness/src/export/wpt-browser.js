// Written by `loopcheck export`. Runs an exported case in a frame, where testharness.js cannot disturb it.
import { isUnfinished, judge } from './verdict.mjs';

/** @import { Case, Run } from './verdict.mjs' */
/** @typedef {(values: unknown[]) => string} Format Gives the text of a call of `console.log`. */

const { promise_test, assert_true, assert_implements_optional, step_timeout } = /** @type {any} */ (window);

/** How long a line may take beyond the program's own waits. Only a test that is failing waits this long. */
const PATIENCE_MS = 10_000;
/** A page never says that it has finished. So a log that looks whole gets this long to show a line too many. */
const QUIET_MS = 100;

/** @type {(format: Format, testCase: Case) => void} */
export function testCase(format, testCase) {
  promise_test(async () => {
    const { verdict, reason } = await judge(testCase, () => runOnce(format, testCase));
    assert_implements_optional(verdict !== 'inconclusive', reason);
    assert_true(verdict === 'pass', reason);
  }, testCase.title);
}

/** @type {(format: Format, testCase: Case) => Promise<Run>} */
function runOnce(format, { id, accepted }) {
  const frame = document.createElement('iframe');
  frame.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%; border: 0';
  frame.src = new URL(`cases/${id.split('/').map(encodeURIComponent).join('/')}/main.html`, import.meta.url).href;
  /** @type {Run} */
  const run = { log: [], status: 0, elapsedMs: 0 };
  const start = performance.now();

  /** @type {Promise<Run>} */
  const finished = new Promise((resolve, reject) => {
    let [isPrepared, isLoaded] = [false, false];
    let timer = 0;
    const waitForMore = () => {
      const patience = !isLoaded || isUnfinished(accepted, run) ? PATIENCE_MS : QUIET_MS;
      const waitsLeft = Math.max(0, start + accepted.waitsMs - performance.now());
      clearTimeout(timer);
      timer = step_timeout(() => resolve(run), waitsLeft + patience);
    };
    const print = (/** @type {unknown[]} */ ...values) => {
      try {
        run.log.push(...format(values).split('\n'));
      } catch (error) {
        reject(new Error(`The test cannot print ${/** @type {Error} */ (error).message} as Node does.`));
      }
      run.elapsedMs = performance.now() - start;
      waitForMore();
    };
    const prepare = () => {
      const view = /** @type {typeof window} */ (frame.contentWindow);
      Object.assign(view.console, { log: print, info: print, debug: print });
      const openDialog = () => reject(new Error('The program opened a dialog, which only a user can close.'));
      Object.assign(view, { alert: openDialog, confirm: openDialog, prompt: openDialog });
      view.document.head.replaceChildren();
      view.focus();
      isPrepared = true;
    };
    Object.assign(frame, { prepare }).onload = () => {
      if (!isPrepared) reject(new Error(`${frame.src} did not load.`));
      isLoaded = true;
      waitForMore();
    };
  });
  document.body.append(frame);
  return finished.finally(() => frame.remove());
}
