// A program on one host: its logs, the chosen schedule, and the story of each step.

import { fill, h } from '../shared/dom.js';
import { counted, letter, prose, ruleNote } from '../shared/text.js';
import { hostName, lab, needsStall, stepsOf } from './data.js';
import { LogList } from './logs.js';
import { canPredict, prediction } from './predict.js';
import { Stage, isPastHope } from './stage.js';
import { Transport } from './transport.js';

const MOST_NAMED = 3;

export class Pane {
  /** The log being watched, or -1 if none has a schedule. */
  log = -1;
  transport = new Transport((step) => this.#show(step));
  #host;
  #logList;
  #stage;
  #prediction;
  /** @type {import('./types').Step[]} */
  #steps = [];
  #story = h('div', { class: 'story', 'aria-live': 'polite' });
  #hint = h('p', { class: 'hint muted' });
  #predictTab = h('button', { type: 'button', onclick: () => this.#setPredicting(true) }, 'Predict first');
  #logsTab = h('button', { type: 'button', onclick: () => this.#setPredicting(false) });

  /**
   * @param {import('./types').Lesson} lesson
   * @param {import('./types').HostLogs} host
   */
  constructor(lesson, host) {
    this.#host = host;
    this.#logList = new LogList(host, (log) => this.watch(log));
    this.#stage = new Stage(lesson, host.host);
    this.#prediction = canPredict(host) && prediction(host, (log) => {
      this.watch(log);
      this.#setPredicting(false);
      this.transport.element.querySelector('input')?.focus();
    });
    const stalled = host.logs.filter(needsStall).length;
    fill(this.#logsTab,
      counted(host.logs.length - stalled, 'permitted log'),
      host.status !== 'complete' && ' found',
      stalled > 0 && ` + ${stalled.toLocaleString('en')} with a stall`);

    const traced = host.logs.findIndex(({ schedule }) => schedule);
    const tabs = h('div', { class: 'segments' }, this.#prediction && this.#predictTab, this.#logsTab);
    const shortfall = host.status === 'unsupported' ? 'Not modelled: ' : 'There may be more logs: ';
    this.element = h('section', { class: 'pane', 'aria-label': hostName(host.host) },
      h('div', { class: 'card chooser' },
        h('header', {}, h('h2', {}, hostName(host.host)), host.logs.length > 0 && [tabs, this.#hint]),
        host.reason ? h('p', { class: 'notice' }, h('strong', {}, shortfall), prose(host.reason)) : null,
        this.#prediction,
        this.#logList.element),
      traced >= 0 && [this.transport.element, this.#story, this.#stage.element]);

    if (traced >= 0) this.watch(traced);
    this.#setPredicting(lab.lessons.length > 1);
  }

  /**
   * @param {number} log
   * @param {number} [at]
   */
  watch(log, at = 0) {
    const { schedule, end } = this.#host.logs[log];
    if (!schedule) return;
    this.log = log;
    this.#steps = stepsOf(schedule);
    this.#logList.mark(log);
    this.#stage.load(this.#steps, end === 'starved');
    this.transport.load(this.#steps, at);
  }

  watchNextLog() {
    this.watch(nextWhere(this.#host.logs, this.log, ({ schedule }) => schedule !== undefined));
    this.#setPredicting(false);
  }

  seekNextDecision() {
    this.transport.seek(nextWhere(this.#steps, this.transport.at, ({ rivals }) => rivals.length > 0));
  }

  /** @param {boolean} wanted */
  #setPredicting(wanted) {
    const predicting = wanted && this.#prediction !== false;
    if (this.#prediction) this.#prediction.hidden = !predicting;
    this.#logList.element.hidden = predicting;
    this.#predictTab.setAttribute('aria-pressed', String(predicting));
    this.#logsTab.setAttribute('aria-pressed', String(!predicting));
    const choose = this.#host.logs.length > 1 && 'Choose one to watch.';
    fill(this.#hint, predicting ? 'Pick the lines in order.' : choose);
    if (predicting && this.log >= 0) this.transport.seek(0);
  }

  /** @param {number} at */
  #show(at) {
    const step = this.#steps[at];
    const starved = this.#host.logs[this.log].end === 'starved' && isPastHope(this.#steps.slice(0, at + 1));
    if (at > 0) this.#setPredicting(false);
    this.#stage.show(at);
    // The story never shrinks, so that the panels below it stay put.
    if (this.#story.offsetHeight) this.#story.style.minHeight = `${this.#story.offsetHeight}px`;
    fill(this.#story,
      h('div', {}, h('p', { class: 'say' }, prose(step.say)), ruleNote(step.rule, lab.rules[step.rule])),
      starved ? starvation(step) : this.#choice(step));
  }

  /** @param {import('./types').Step} step */
  #choice({ others, rivals }) {
    if (!others) return null;
    const named = rivals.slice(0, MOST_NAMED).map((rival, index) =>
      [index ? ', ' : ' ', h('button', { type: 'button', class: 'link', onclick: () => this.#crossTo(rival) }, `log ${letter(rival)}`)]);
    return h('aside', { class: rivals.length ? 'choice deciding' : 'choice' },
      h('strong', {}, rivals.length ? '◆ This choice decides the log' : '◇ The loop had a choice'),
      others.length > 0 && h('p', {}, 'Instead: ', prose(inBrief(others))),
      rivals.length > 0 && h('p', {}, 'Compare', named, rivals.length > named.length && ', …'));
  }

  /**
   * Goes to the step at which `rival` parts from the log being watched.
   * @param {number} rival
   */
  #crossTo(rival) {
    const deciding = Object.entries(this.#host.logs[rival].schedule?.deciding ?? {});
    const [step = 0] = deciding.find(([, rivals]) => rivals.includes(this.log)) ?? [];
    this.watch(rival, Number(step));
    (this.#story.querySelector('button') ?? this.transport.element.querySelector('input'))?.focus();
  }
}

/**
 * The first few different labels, each with its count.
 * @param {string[]} labels
 */
function inBrief(labels) {
  const distinct = [...new Set(labels)];
  const named = distinct.slice(0, MOST_NAMED).map((label) => {
    const times = labels.filter((other) => other === label).length;
    return times > 1 ? `${label} (×${times})` : label;
  });
  return named.join('; ') + (distinct.length > named.length ? '; and more' : '');
}

/** @param {import('./types').Step} step */
function starvation({ queues }) {
  const waiting = queues.filter(({ kind }) => kind !== 'microtasks').flatMap(({ items }) => items);
  const victims = waiting.length ? `Still waiting: ${inBrief(waiting)}.` : 'No task could run again.';
  return h('aside', { class: 'choice starved' }, h('strong', {}, '✕ The loop is starved'), h('p', {}, prose(victims)));
}

/**
 * The place of the next wanted item after `from`, going round; `from` if there is none.
 * @template T
 * @param {T[]} items
 * @param {number} from
 * @param {(item: T) => boolean} wanted
 */
function nextWhere(items, from, wanted) {
  const places = items.flatMap((item, place) => (wanted(item) ? [place] : []));
  return places.find((place) => place > from) ?? places[0] ?? from;
}
