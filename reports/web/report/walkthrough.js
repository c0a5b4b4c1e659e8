// A right order beside an engine's log, step by step, up to where they part.

import { fill, h, isSpokenFor, keepInView } from '../shared/dom.js';
import { listing } from '../shared/program.js';
import { endNote, prose, ruleNote } from '../shared/text.js';
import { report } from './data.js';
import { quoting } from './quoting.js';

/** How many lines of the logs are shown on each side of the first that differs. */
const LINES_BEFORE_PARTING = 100;
const LINES_AFTER_PARTING = 4;

/**
 * @param {import('./types').Row} row
 * @param {string} who the engines that printed the wrong log
 * @param {import('./types').Parting} parting
 */
export function walkthrough(row, who, parting) {
  const logs = sideBySide(who, parting);
  const conclusion = h('p', { class: 'notice bad' }, partingSentence(who, parting));
  if (parting.steps.length === 0) {
    const reason = 'There are no steps to show: the model could not trace this case, or the results were saved without steps.';
    return h('div', { class: 'stack' }, conclusion, logs.box, h('p', { class: 'muted' }, reason));
  }

  const program = listing(row.source, 'The program, at this step');
  const story = h('div', { class: 'story stack', 'aria-live': 'polite' });
  const waiting = h('div', { class: 'waiting' });
  /** @param {number} at */
  const showStep = (at) => {
    const [sentence, rule, line, linesPrinted, queues] = report.steps[parting.steps[at]];
    const isLast = at === parting.steps.length - 1;
    fill(story, h('p', { class: 'say' }, quoting(row, report.sentences[sentence])), isLast ? conclusion : ruleNote(rule, report.rules[rule]));
    fill(waiting, queues.length > 0 ? queues.map(queueCard) : h('p', { class: 'muted' }, 'Nothing is waiting.'));
    [...program.children].forEach((item, index) => item.setAttribute('aria-current', String(index + 1 === line)));
    const current = program.querySelector('[aria-current=true]');
    if (current) keepInView(program, current);
    logs.showUpTo(isLast ? parting.shared_lines + 1 : linesPrinted);
  };
  const { controls, onKey } = stepControls(parting.steps.length, parting.skipped, showStep);
  return h('div', { class: 'walkthrough stack', onkeydown: onKey },
    controls,
    story,
    h('div', { class: 'panels' }, program, logs.box, h('div', {}, h('h4', { class: 'label' }, 'Waiting after this step'), waiting)));
}

/**
 * Buttons, a slider and the arrow keys, which start at the first of `count` steps.
 * @param {number} count
 * @param {number} skipped how many steps came before those
 * @param {(at: number) => void} showStep
 */
function stepControls(count, skipped, showStep) {
  const slider = h('input', { type: 'range', min: 0, max: count - 1, 'aria-label': 'Step', oninput: () => seek(slider.valueAsNumber) });
  const back = h('button', { type: 'button', onclick: () => seek(slider.valueAsNumber - 1) }, 'Step back');
  const forward = h('button', { type: 'button', class: 'primary', onclick: () => seek(slider.valueAsNumber + 1) }, 'Step forward');
  const toParting = h('button', { type: 'button', onclick: () => seek(count - 1) }, 'To where they part');
  const position = h('span', { class: 'position muted' });
  /** @param {number} wanted */
  const seek = (wanted) => {
    const at = Math.min(Math.max(wanted, 0), count - 1);
    slider.valueAsNumber = at;
    fill(position, `Step ${skipped + at + 1} of ${skipped + count}`, skipped > 0 && at === 0 && ' (earlier ones were not kept)');
    back.setAttribute('aria-disabled', String(at === 0));
    for (const button of [forward, toParting]) button.setAttribute('aria-disabled', String(at === count - 1));
    showStep(at);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (offset === undefined || isSpokenFor(event)) return;
    event.preventDefault();
    seek(slider.valueAsNumber + offset);
  };
  seek(0);
  return { controls: h('div', { class: 'controls' }, back, forward, toParting, slider, position), onKey };
}

/**
 * The two logs, line by line. The way in which each run ends counts as its last line.
 * @param {string} who
 * @param {import('./types').Parting} parting
 */
function sideBySide(who, { right, wrong, shared_lines: shared }) {
  const logs = [report.logs[right], report.logs[wrong]];
  const first = Math.max(0, shared - LINES_BEFORE_PARTING);
  const longest = Math.max(...logs.map(({ log }) => log.length));
  const last = Math.min(shared + LINES_AFTER_PARTING, longest);
  const rows = Array.from({ length: last - first + 1 }, (_, offset) => {
    const index = first + offset;
    const cells = logs.map(({ log, ...ending }) => h('td', {}, index === log.length ? h('em', {}, endNote(ending) ?? 'the run ends') : log[index]));
    return h('tr', { class: index === shared && 'parting' }, h('th', { scope: 'row' }, index + 1), cells);
  });
  const box = h('div', { class: 'two-logs', tabindex: 0, role: 'group', 'aria-label': 'The two logs' },
    h('table', {},
      h('thead', {}, h('tr', {}, h('td'), h('th', { scope: 'col' }, 'A right order'), h('th', { scope: 'col' }, who))),
      h('tbody', {}, rows, last < longest && h('tr', { class: 'pending' }, h('td'), h('td', { colspan: 2 }, '…')))));
  /** @param {number} lines */
  const showUpTo = (lines) => {
    rows.forEach((row, offset) => row.classList.toggle('pending', first + offset >= lines));
    keepInView(box, rows[Math.max(0, lines - first - 1)]);
  };
  return { box, showUpTo };
}

/**
 * @param {string} who
 * @param {import('./types').Parting} parting
 */
function partingSentence(who, { right, wrong, shared_lines: shared, printed_by: printedBy }) {
  /** @param {number} number @param {string} prints @param {string} ends */
  const next = (number, prints, ends) => {
    const { log, ...ending } = report.logs[number];
    const how = endNote(ending);
    if (shared >= log.length) return [how ? `${ends} (${how})` : ends];
    return log[shared] ? [`${prints} `, h('code', {}, log[shared])] : [`${prints} an empty line`];
  };
  return [
    h('strong', {}, `The logs part at line ${shared + 1}. `),
    'The right order ', next(right, 'prints', 'ends'), `, but ${who} `, next(wrong, 'printed', 'ended'), '.',
    printedBy !== null && [' In a right order, that line comes from ', ...prose(printedBy), '.'],
  ];
}

/** @param {number} number */
function queueCard(number) {
  const [name, items] = report.queues[number];
  return h('div', {}, h('strong', {}, name), h('ol', {}, items.map((item) => h('li', {}, prose(item)))));
}
