// "Predict first": the reader orders the lines, and the guess is judged against every permitted log.

import { fill, h } from '../shared/dom.js';
import { counted, letter } from '../shared/text.js';
import { needsStall, texts } from './data.js';

const MOST_LINES_TO_ORDER = 30;

/** @param {import('./types').HostLogs} host */
export function canPredict({ logs }) {
  const { length } = linesToOrder(logs.map((log) => texts(log.lines)));
  return length > 1 && length <= MOST_LINES_TO_ORDER;
}

/**
 * @param {import('./types').HostLogs} host
 * @param {(log: number) => void} watch
 */
export function prediction(host, watch) {
  const logs = host.logs.map((log) => texts(log.lines));
  const lines = linesToOrder(logs);
  /** @type {number[]} Places in `lines`. */
  let guess = [];

  const offered = h('div', { class: 'chips', role: 'group', 'aria-label': 'Lines to place' });
  const placed = h('div', { class: 'chips placed', role: 'group', 'aria-label': 'Your order' });
  const verdict = h('div', { class: 'verdict', role: 'status' });
  const judge = () => fill(verdict, judgement(host, logs, guess.map((index) => lines[index]), watch));
  const check = h('button', { type: 'button', class: 'primary', onclick: judge }, 'Check');

  /** @param {number[]} order */
  const reorder = (order) => {
    guess = order;
    draw();
    (offered.querySelector('button') ?? check).focus();
  };
  const draw = () => {
    /** @param {number} index @param {number[]} order @param {number} [place] */
    const chip = (index, order, place) =>
      h('button', { type: 'button', onclick: () => reorder(order) }, place && h('b', {}, place), h('code', {}, lines[index]));
    fill(offered, lines.map((_, index) => !guess.includes(index) && chip(index, [...guess, index])));
    fill(placed, guess.map((index, place) => chip(index, guess.toSpliced(place, 1), place + 1)));
    fill(verdict);
    check.disabled = guess.length === 0;
  };
  draw();

  const again = h('button', { type: 'button', class: 'quiet', onclick: () => reorder([]) }, 'Start again');
  return h('div', { class: 'predict' }, offered, h('div', { class: 'answer' }, placed, check, again), verdict);
}

/**
 * Each line as often as any log has it, in an order that gives nothing away.
 * @param {string[][]} logs
 */
function linesToOrder(logs) {
  /** @type {Map<string, string>} */
  const lines = new Map();
  for (const log of logs) {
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
 * @param {string[][]} logs
 * @param {string[]} guess
 * @param {(log: number) => void} watch
 */
function judgement(host, logs, guess, watch) {
  const agreed = logs.map((log) => {
    const parting = guess.findIndex((line, index) => line !== log[index]);
    return parting < 0 ? guess.length : parting;
  });
  /** @param {number} log @param {string} label */
  const offer = (log, label) =>
    host.logs[log].schedule && h('button', { type: 'button', class: 'link', onclick: () => watch(log) }, label);

  const match = logs.findIndex((log, index) => agreed[index] === guess.length && log.length === guess.length);
  if (match >= 0) {
    const which = logs.length > 1 ? `That is log ${letter(match)}, one of ${logs.length}` : 'That is the log';
    const stall = needsStall(host.logs[match]) && `, but only if the machine stalls for ${host.logs[match].stall_ms} ms`;
    return h('p', { class: 'notice good' }, h('strong', {}, '✓ Permitted. '), which, stall, '. ', offer(match, 'Watch it happen'));
  }

  const furthest = agreed.reduce((a, b) => Math.max(a, b));
  if (furthest === guess.length) return h('p', { class: 'notice' }, h('strong', {}, 'Right so far. '), 'More lines follow.');
  if (host.status !== 'complete') {
    return h('p', { class: 'notice' }, h('strong', {}, '? Not settled. '), 'It is none of the logs found, but the search was not complete.');
  }

  const possible = new Set(logs.filter((_, index) => agreed[index] === furthest).map((log) => log.at(furthest)));
  const options = [...possible].map((line, index) => [index > 0 && ' or ', line === undefined ? 'the end' : h('code', {}, line)]);
  return h('p', { class: 'notice bad' },
    h('strong', {}, host.with_every_stall ? '✕ Not permitted. ' : '✕ Not permitted without a stall. '),
    furthest ? `You have ${counted(furthest, 'line')} right. Next comes ` : 'First comes ',
    options, ', not ', h('code', {}, guess[furthest]), '. ',
    offer(agreed.indexOf(furthest), 'Watch why'));
}
