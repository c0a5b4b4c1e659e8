// What one step does, in words, and what else could have happened there.

import { h } from '../shared/dom.js';
import { letter, prose } from '../shared/text.js';
import { MOST_NAMED, inBrief, linkButton, printedLine } from './words.js';

/**
 * The step's sentence. Backticks mark code in it, but not in what it quotes of the program's.
 * @param {import('./types').Step} step
 */
export function sentence({ say, printed, error }) {
  const quoted = `"${error ?? printed[0]}"`;
  const start = error !== null || printed.length > 0 ? say.indexOf(quoted) : -1;
  if (start < 0) return h('p', { class: 'say' }, prose(say));
  return h('p', { class: 'say' }, prose(say.slice(0, start)), quoted, prose(say.slice(start + quoted.length)));
}

/**
 * @param {import('./types').Step} step
 * @param {(log: number, sharedLines: number) => void} compare
 * @param {import('./types').Log[]} logs
 */
export function choiceNote({ others, alternatives }, compare, logs) {
  if (!others) return null;
  if (alternatives.length === 0) {
    return h('aside', { class: 'choice' }, h('strong', {}, '◇ The loop had a choice. '), 'Instead: ', prose(inBrief(others)), '.');
  }
  /** @param {import('./types').Alternative} alternative */
  const describe = ({ other, needs_stall, log, shared_lines, next_line }) => h('p', {},
    needs_stall ? 'Instead, after a stall: ' : 'Instead: ', prose(other), '. ',
    log !== null && logs[log].steps
      ? linkButton(`Compare log ${letter(log)}`, () => compare(log, shared_lines))
      : [`Line ${shared_lines + 1} of the log is then `, next_line === null ? 'missing, or the run ends another way' : printedLine(next_line), '.']);
  return h('aside', { class: 'choice deciding' },
    h('strong', {}, '◆ This choice decides the log'),
    alternatives.slice(0, MOST_NAMED).map(describe),
    alternatives.length > MOST_NAMED && h('p', {}, `There are ${alternatives.length} such ways in all.`));
}

/** For a schedule with no deciding choice, though there are other logs. */
export function noDecisionNote() {
  return h('aside', { class: 'no-decision muted' }, 'No single choice was found that changes this log. Another log may need several together.');
}

/** @param {import('./types').Step} step */
export function starvationNote({ queues }) {
  const waiting = queues.filter(({ kind }) => kind !== 'microtasks').flatMap(({ items }) => items);
  const remark = waiting.length ? `Still waiting: ${inBrief(waiting)}.` : 'No task could run again.';
  return h('aside', { class: 'choice starved' }, h('strong', {}, '✕ The loop is starved. '), prose(remark));
}

/** @param {import('./types').Mistake} mistake */
export function mistakeNote({ guessed }) {
  return h('aside', { class: 'choice mistake' }, h('strong', {}, '✕ Here you guessed '), printedLine(guessed));
}
