// The list of permitted logs, from which the reader picks one to watch.

import { h, keepInView } from '../shared/dom.js';
import { counted, endNote, letter, prose } from '../shared/text.js';
import { needsStall } from './data.js';
import { printedLine } from './words.js';

const MOST_LINES_SHOWN = 24;
const LOGS_PER_PAGE = 200;

export class LogList {
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #list = h('div', { class: 'log-list', role: 'group', 'aria-label': 'Permitted logs' });

  /**
   * @param {import('./types').HostLogs} host
   * @param {(log: number) => void} watch
   */
  constructor(host, watch) {
    const first = host.logs[0]?.lines ?? [];
    const more = h('button', { type: 'button', class: 'link', onclick: () => addPage() }, 'Show more logs');
    const addPage = () => {
      const start = this.#buttons.length;
      const page = host.logs.slice(start, start + LOGS_PER_PAGE).map((log, index) => logButton(log, start + index, first, watch));
      this.#buttons.push(...page);
      this.#list.append(...page, more);
      more.hidden = !host.logs[this.#buttons.length];
    };
    addPage();
    this.element = h('div', {}, this.#list, caveats(host).map((caveat) => h('p', { class: 'caveat muted' }, prose(caveat))));
  }

  /** @param {number} chosen */
  mark(chosen) {
    this.#buttons.forEach((button, index) => button.setAttribute('aria-pressed', String(index === chosen)));
    if (this.#buttons[chosen]) keepInView(this.#list, this.#buttons[chosen]);
  }
}

/**
 * @param {import('./types').Log} log
 * @param {number} number
 * @param {string[]} first the lines of the first log; those that differ from it stand out
 * @param {(log: number) => void} watch
 */
function logButton(log, number, first, watch) {
  const { lines } = log;
  const remarks = [
    lines.length === 0 && 'prints nothing',
    lines.length > MOST_LINES_SHOWN && `and ${counted(lines.length - MOST_LINES_SHOWN, 'more line')}`,
    log.error !== null && `throws ${log.error}`,
    endNote(log),
    needsStall(log) && `only after a ${log.stallMs} ms stall`,
    !log.steps && 'not traced',
  ];
  return h('button', { type: 'button', disabled: !log.steps, onclick: () => watch(number) },
    h('span', { class: 'letter' }, letter(number)),
    h('span', { class: 'lines' },
      lines.slice(0, MOST_LINES_SHOWN).map((line, index) => [printedLine(line, { class: line !== first[index] && 'differs' }), ' ']),
      h('em', {}, remarks.filter(Boolean).join(' · '))));
}

/** @param {import('./types').HostLogs} host */
function caveats({ status, logs, with_every_stall, shows_every_await }) {
  const traced = logs.filter((log) => log.steps).length;
  const sentences = [];
  if (status === 'complete' && !with_every_stall) sentences.push('A machine that stalls may print further logs.');
  if (!shows_every_await && traced > 0) {
    sentences.push('Chromium ran this program. It does not tell when an await resumes. The steps show the code after one only if that prints or schedules something, and may show it as part of what ran before.');
  }
  if (traced < logs.length) {
    sentences.push(`This page has schedules for ${traced} of the ${counted(logs.length, 'log')}; \`--max-traces\` sets how many.`);
  }
  return sentences;
}
