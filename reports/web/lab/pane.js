// A program on one host: its logs or a guess at them, and the chosen schedule.

import { fill, h } from '../shared/dom.js';
import { counted, prose, ruleNote } from '../shared/text.js';
import { hostName, lab, needsStall } from './data.js';
import { LogList } from './logs.js';
import { canPredict, prediction } from './predict.js';
import { Stage, sourcePanel } from './stage.js';
import { isDeciding, isPastTheCut, nextWhere, partingStep, stepAfterLines } from './steps.js';
import { choiceNote, mistakeNote, noDecisionNote, sentence, starvationNote } from './story.js';
import { Transport } from './transport.js';

export class Pane {
  /** The log being watched, or -1 if none has a schedule. */
  log = -1;
  isPredicting = false;
  transport = new Transport((step) => this.#show(step), () => this.#stage.bringIntoView());
  #logs;
  #moved;
  #stage;
  #logList;
  #prediction;
  #shortfall;
  /** @type {import('./types').Step[]} */
  #steps = [];
  /** @type {import('./types').Mistake | null} */
  #mistake = null;
  #story = h('div', { class: 'story', 'aria-live': 'polite' });
  #rule = h('div', { class: 'card why' });
  #hint = h('p', { class: 'hint muted' });
  #predictTab = h('button', { type: 'button', onclick: () => this.#predictAfresh() }, 'Predict first');
  #logsTab = h('button', { type: 'button', onclick: () => this.setPredicting(false) });

  /**
   * @param {import('./types').Lesson} lesson
   * @param {import('./types').HostLogs} host
   * @param {() => void} moved is called when another log or step is shown
   */
  constructor(lesson, host, moved) {
    this.host = host.host;
    this.#logs = host.logs;
    this.#moved = moved;
    this.#stage = new Stage(lesson, host.host);
    this.#logList = new LogList(host, (log) => this.watch(log));
    this.#prediction = canPredict(lesson, host) && prediction(lesson, host, (log, mistake) => this.#watchGuess(log, mistake));
    this.#shortfall = shortfallNotice(host);
    fill(this.#logsTab, countOfLogs(host));

    const traced = host.logs.findIndex(({ steps }) => steps);
    const tabs = h('div', { class: 'segments' }, this.#prediction && this.#predictTab, this.#logsTab);
    this.element = h('section', { class: 'pane', 'aria-label': hostName(host.host) },
      h('div', { class: 'card chooser' },
        h('header', {}, h('h2', {}, hostName(host.host)), host.logs.length > 0 && [tabs, this.#hint]),
        this.#shortfall,
        this.#prediction,
        this.#logList.element),
      traced >= 0 ? [this.transport.element, this.#story, this.#stage.element, this.#rule] : sourcePanel(lesson).element);

    this.watch(traced);
    this.setPredicting(false);
  }

  /**
   * Shows a log's schedule, if it has one.
   * @param {number} log
   * @param {(steps: import('./types').Step[]) => number} [startAt]
   */
  watch(log, startAt = () => 0) {
    const { steps, end } = this.#logs[log] ?? {};
    if (!steps) return;
    this.log = log;
    this.#mistake = null;
    this.#steps = steps();
    this.#logList.mark(log);
    this.#stage.load(this.#steps, end === 'starved');
    this.transport.load(this.#steps, startAt(this.#steps));
  }

  watchNextLog() {
    this.watch(nextWhere(this.#logs, this.log, ({ steps }) => steps !== null));
    this.setPredicting(false);
  }

  /** @param {boolean} wanted */
  setPredicting(wanted) {
    this.isPredicting = wanted && this.#prediction !== false;
    if (this.#prediction) this.#prediction.hidden = !this.isPredicting;
    if (this.#shortfall) this.#shortfall.hidden = this.isPredicting;
    this.#logList.element.hidden = this.isPredicting;
    this.#predictTab.setAttribute('aria-pressed', String(this.isPredicting));
    this.#logsTab.setAttribute('aria-pressed', String(!this.isPredicting));
    const choose = this.#logs.length > 1 && 'Choose one to watch.';
    fill(this.#hint, this.isPredicting ? 'Pick the lines in order.' : choose);
  }

  #predictAfresh() {
    this.setPredicting(true);
    this.watch(this.log);
  }

  /**
   * @param {number} log
   * @param {import('./types').Mistake | null} mistake
   */
  #watchGuess(log, mistake) {
    this.watch(log);
    this.#mistake = mistake;
    this.transport.focus();
    this.transport.seek(mistake ? stepAfterLines(this.#steps, mistake.rightLines) : 0);
  }

  /**
   * Goes to the step at which another log parts from the one being watched.
   * @param {number} log
   * @param {number} sharedLines
   */
  #compare(log, sharedLines) {
    const from = this.log;
    this.watch(log, (steps) => partingStep(steps, from, sharedLines));
    const back = this.#story.querySelector('button');
    if (back) back.focus();
    else this.transport.focus();
  }

  /** @param {number} at */
  #show(at) {
    const step = this.#steps[at];
    const mistake = this.#mistake && at === stepAfterLines(this.#steps, this.#mistake.rightLines) && this.#mistake;
    const isStarved = this.#logs[this.log].end === 'starved' && isPastTheCut(this.#steps, at);
    const lacksDecision = at === 0 && this.#logs.length > 1 && !this.#steps.some(isDeciding);
    this.#stage.show(at);
    // The story never shrinks, so that the panels below it stay put.
    if (this.#story.offsetHeight) this.#story.style.minHeight = `${this.#story.offsetHeight}px`;
    fill(this.#story,
      sentence(step),
      isStarved ? starvationNote(step) : choiceNote(step, (log, sharedLines) => this.#compare(log, sharedLines), this.#logs),
      lacksDecision && noDecisionNote(),
      mistake && mistakeNote(mistake));
    fill(this.#rule, h('h3', { class: 'label' }, 'The rule behind this step'), ruleNote(step.rule, lab.rules[step.rule]));
    this.#moved();
  }
}

/** @param {import('./types').HostLogs} host */
function countOfLogs({ logs, status }) {
  const stalled = logs.filter(needsStall).length;
  const found = status === 'complete' ? '' : ' found';
  const more = stalled > 0 ? ` + ${stalled.toLocaleString('en')} with a stall` : '';
  return counted(logs.length - stalled, 'permitted log') + found + more;
}

/** @param {import('./types').HostLogs} host */
function shortfallNotice({ status, reason }) {
  const heading = status === 'unsupported' ? 'Not modelled: ' : 'There may be more logs: ';
  return reason ? h('p', { class: 'notice' }, h('strong', {}, heading), prose(reason)) : null;
}
