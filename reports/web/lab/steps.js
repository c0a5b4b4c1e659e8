// Finds places in a schedule.

/** @typedef {import('./types').Step} Step */

/** Whether going another way at this step changes the log. @param {Step} step */
export function isDeciding({ alternatives }) {
  return alternatives.length > 0;
}

/**
 * The step that prints the line after the first `lines`, or the last step if there is no such line.
 * @param {Step[]} steps
 * @param {number} lines
 */
export function stepAfterLines(steps, lines) {
  let printed = 0;
  for (const [index, step] of steps.entries()) {
    printed += step.printed.length;
    if (printed > lines) return index;
  }
  return steps.length - 1;
}

/**
 * The step at which a schedule leaves a log that shares its first `sharedLines`: the last choice that
 * leads there. If it takes several choices to get there, it is the last one before the lines differ.
 * @param {Step[]} steps
 * @param {number} log
 * @param {number} sharedLines
 */
export function partingStep(steps, log, sharedLines) {
  const differing = stepAfterLines(steps, sharedLines);
  const deciding = steps.findLastIndex(({ alternatives }) => alternatives.some((alternative) => alternative.log === log));
  const lastChoice = steps.findLastIndex(({ others }, index) => others !== null && index <= differing);
  return [deciding, lastChoice].find((index) => index >= 0) ?? differing;
}

/**
 * Whether a run has reached the part that repeats until the limit.
 * @param {Step[]} steps
 * @param {number} at
 */
export function isPastTheCut(steps, at) {
  return steps.slice(0, at + 1).some(({ kind }) => kind === 'elided' || kind === 'end');
}

/**
 * The place of the next wanted item after `from`, going round; `from` if there is none.
 * @template T
 * @param {T[]} items
 * @param {number} from
 * @param {(item: T) => boolean} wanted
 */
export function nextWhere(items, from, wanted) {
  const places = items.flatMap((item, place) => (wanted(item) ? [place] : []));
  return places.find((place) => place > from) ?? places[0] ?? from;
}
