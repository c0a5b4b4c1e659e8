// Written by `loopcheck export`. Judges the runs of an exported case by the logs that the rules permit.

/**
 * What a program printed, and its exit status. A page's is always 0.
 * @typedef {{ log: string[], status: number | null }} Outcome
 * @typedef {Outcome & { elapsedMs: number }} Run
 */

/**
 * @typedef {object} Accepted
 * @property {Outcome[]} logs Each of these passes.
 * @property {{ before: string[][], status: number }} [orders] So does any log with each pair of lines in that order.
 * @property {(Outcome & { stallMs: number })[]} stalled These are permitted only on a machine that is so late.
 * @property {number} waitsMs The longest that the program waits for its timers.
 */

/** @typedef {{ id: string, title: string, host: string, rules: string[], accepted: Accepted }} Case */

/** How often a program runs while only a stall explains its log. */
const MOST_RUNS = 5;
/** Runtimes read their clocks in whole milliseconds, and some clocks are coarse. */
const ROUNDING_MS = 2;

/** @type {(log: string[], start: string[]) => boolean} */
const startsWith = (log, start) => start.every((line, index) => line === log[index]);

/** @type {(a: Outcome, b: Outcome) => boolean} */
const isSame = (a, b) => a.status === b.status && a.log.length === b.log.length && startsWith(a.log, b.log);

/** @type {(accepted: Accepted, outcome: Outcome) => boolean} */
function isExpected({ logs, orders }, outcome) {
  const { log, status } = outcome;
  const isInOrder = (/** @type {string[]} */ [first, second]) =>
    log.includes(first) && log.indexOf(first) < log.indexOf(second);
  if (orders && status === orders.status && orders.before.every(isInOrder)) return true;
  return logs.some((expected) => isSame(expected, outcome));
}

/**
 * Whether a log that is not permitted as it stands may become so with more lines.
 * @type {(accepted: Accepted, outcome: Outcome) => boolean}
 */
export function isUnfinished(accepted, outcome) {
  if (isExpected(accepted, outcome) || accepted.stalled.some((one) => isSame(one, outcome))) return false;
  const listed = [...accepted.logs, ...accepted.stalled];
  return accepted.orders !== undefined || listed.some(({ log }) => startsWith(log, outcome.log));
}

/** @type {(testCase: Case, run: Run) => string} */
function describeFailure({ host, rules, accepted: { logs, orders } }, run) {
  const show = (/** @type {Outcome} */ { log, status }) =>
    JSON.stringify(log) + (status === 0 ? '' : ` with status ${status}`);
  const expected = logs.slice(0, 5).map(show);
  if (logs.length > expected.length) expected.push(`${logs.length - expected.length} more logs`);
  if (orders) expected.push(`a log with these pairs of lines in order: ${show({ ...orders, log: orders.before.map(String) })}`);
  const named = rules.length > 0 ? ` (${rules.join(', ')})` : '';
  return `The program printed ${show(run)}, and the rules of ${host}${named} give ${expected.join(' or ')}.`;
}

/**
 * Runs a case until a run decides it. If none does, the machine was too late each time to tell.
 * @param {Case} testCase
 * @param {() => Run | Promise<Run>} runOnce
 * @returns {Promise<{ verdict: 'pass' | 'fail' | 'inconclusive', reason: string }>}
 */
export async function judge(testCase, runOnce) {
  const { accepted } = testCase;
  for (let runs = 0; runs < MOST_RUNS; runs++) {
    const run = await runOnce();
    if (isExpected(accepted, run)) return { verdict: 'pass', reason: '' };
    // A machine cannot have been late for longer than the whole run took.
    const mayHaveStalled = accepted.stalled.some((one) => isSame(one, run) && one.stallMs <= run.elapsedMs + ROUNDING_MS);
    if (!mayHaveStalled) return { verdict: 'fail', reason: describeFailure(testCase, run) };
  }
  return { verdict: 'inconclusive', reason: `Each of ${MOST_RUNS} runs printed a log that only a late machine may print.` };
}
