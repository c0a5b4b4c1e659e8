// "Predict first": the reader orders the lines, and the guess is judged against every permitted log.

import { fill, h } from '../shared/dom.js';
import { counted, endNote, letter } from '../shared/text.js';
import { needsStall } from './data.js';
import { linkButton, printedLine } from './words.js';

/** @typedef {(log: number, mistake: import('./types').Mistake | null) => void} Watch */

const MOST_LINES_TO_ORDER = 30;

/** @type {Record<string, number | undefined>} */
const FOCUS_MOVES = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {import('./types').Lesson} lesson
 * @param {import('./types').HostLogs} host
 */
export function canPredict(lesson, host) {
  const { length } = linesToOrder(lesson, host);
  return host.logs.length > 0 && length > 1 && length <= MOST_LINES_TO_ORDER;
}

/**
 * @param {import('./types').Lesson} lesson
 * @param {import('./types').HostLogs} host
 * @param {Watch} watch
 */
export function prediction(lesson, host, watch) {
  const lines = linesToOrder(lesson, host);
  /** @type {number[]} Places in `lines`. */
  let guess = [];

  const offered = h('div', { class: 'chips', role: 'group', 'aria-label': 'Lines to place', onkeydown: moveFocus });
  const placed = h('div', { class: 'chips placed', role: 'group', 'aria-label': 'Your order', onkeydown: moveFocus });
  const verdict = h('div', { class: 'verdict', role: 'status' });
  const judge = () => fill(verdict, judgement(host, guess.map((index) => lines[index]), watch));
  const check = h('button', { type: 'button', class: 'primary', onclick: judge }, 'Check');

  /** @param {number[]} order */
  const reorder = (order) => {
    guess = order;
    draw();
    (chipsIn(offered)[0] ?? check).focus();
  };
  // A chip that is placed leaves a gap, so that the second half of a double click finds no other under it.
  /** @param {string} line @param {number} index */
  const offeredChip = (line, index) =>
    h('button', { type: 'button', disabled: guess.includes(index), onclick: () => reorder([...guess, index]) }, printedLine(line));
  /** @param {number} index @param {number} place */
  const placedChip = (index, place) => {
    const takeBack = (/** @type {MouseEvent} */ { detail: clicks }) => {
      if (clicks < 2) reorder(guess.toSpliced(place, 1));
    };
    return h('button', { type: 'button', onclick: takeBack }, h('b', {}, place + 1), printedLine(lines[index]));
  };
  const draw = () => {
    fill(offered, lines.map(offeredChip));
    fill(placed, guess.map(placedChip));
    fill(verdict);
    check.disabled = guess.length === 0;
  };
  draw();

  const again = h('button', { type: 'button', class: 'quiet', onclick: () => reorder([]) }, 'Start again');
  return h('div', { class: 'predict' }, offered, h('div', { class: 'answer' }, placed, check, again), verdict);
}

/** @param {Element} group */
function chipsIn(group) {
  return [...group.querySelectorAll('button')].filter((chip) => !chip.disabled);
}

/** The arrow keys go from chip to chip. @param {KeyboardEvent & { target: HTMLButtonElement, currentTarget: Element }} event */
function moveFocus({ key, target, currentTarget }) {
  const chips = chipsIn(currentTarget);
  chips[chips.indexOf(target) + (FOCUS_MOVES[key] ?? 0)]?.focus();
}

/**
 * Each line as often as any log has it, in an order that gives nothing away.
 * @param {import('./types').Lesson} lesson
 * @param {import('./types').HostLogs} host
 */
function linesToOrder({ never_printed }, { logs }) {
  /** @type {Map<string, string>} */
  const lines = new Map();
  for (const log of [...logs.map((each) => each.lines), never_printed]) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const line of log) {
      counts.set(line, (counts.get(line) ?? 0) + 1);
      lines.set(`${counts.get(line)} ${line}`, line);
    }
  }
  /** @param {string} key */
  const scramble = (key) => [...key].reduce((hash, character) => Math.imul(hash ^ character.charCodeAt(0), 0x9e3779b1), 1);
  return [...lines].sort(([a], [b]) => scramble(a) - scramble(b)).map(([, line]) => line);
}

/**
 * @param {import('./types').HostLogs} host
 * @param {string[]} guess
 * @param {Watch} watch
 */
function judgement({ logs, status, search_finished, with_every_stall }, guess, watch) {
  const agreed = logs.map(({ lines }) => {
    const parting = guess.findIndex((line, index) => line !== lines[index]);
    return parting < 0 ? guess.length : parting;
  });
  /** @param {string} label @param {number} log @param {import('./types').Mistake | null} mistake */
  const offer = (label, log, mistake) => log >= 0 && logs[log].steps && linkButton(label, () => watch(log, mistake));

  const match = logs.findIndex(({ lines }, index) => agreed[index] === guess.length && lines.length === guess.length);
  if (match >= 0) {
    const which = logs.length > 1 ? `That is log ${letter(match)}, one of ${logs.length}` : 'That is the log';
    const stall = needsStall(logs[match]) && `, but only if the machine stalls for ${logs[match].stallMs} ms`;
    return h('p', { class: 'notice good' }, h('strong', {}, '✓ Permitted. '), which, stall, '. ', offer('Watch it happen', match, null));
  }

  const rightLines = agreed.reduce((a, b) => Math.max(a, b));
  if (rightLines === guess.length) return h('p', { class: 'notice' }, h('strong', {}, 'Right so far. '), 'More lines follow.');
  const nearest = logs.filter((_, index) => agreed[index] === rightLines);
  const mistake = { rightLines, guessed: guess[rightLines] };
  const why = offer('Watch why', logs.findIndex((log) => log.steps && nearest.includes(log)), mistake);
  const soFar = rightLines > 0 && `You have ${counted(rightLines, 'line')} right. `;

  // A search that reached a limit in every run has still shown what comes before that limit.
  if (status !== 'complete' && !(search_finished && logs.every(isCutOff))) {
    return h('p', { class: 'notice' }, h('strong', {}, '? Not settled. '), 'It is none of the logs found, but the search was not complete.');
  }
  const cutOff = nearest.find((log) => isCutOff(log) && log.lines.length === rightLines);
  if (cutOff) {
    return h('p', { class: 'notice bad' }, h('strong', {}, '✕ Not printed. '), soFar,
      printedLine(mistake.guessed), ` has still not come when the run ends (${endNote(cutOff)}). `, why);
  }
  const possible = new Set(nearest.map(({ lines }) => lines.at(rightLines)));
  const options = [...possible].map((line, index) => [index > 0 && ' or ', line === undefined ? 'the end' : printedLine(line)]);
  return h('p', { class: 'notice bad' },
    h('strong', {}, with_every_stall ? '✕ Not permitted. ' : '✕ Not permitted without a stall. '),
    soFar, rightLines > 0 ? 'Next comes ' : 'First comes ', options, ', not ', printedLine(mistake.guessed), '. ', why);
}

/** @param {import('./types').Log} log */
function isCutOff({ end }) {
  return end !== 'idle' && end !== 'exit';
}
