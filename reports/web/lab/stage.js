// The state after one step: the source, the stack, the queues, the console and the screen.

import { fill, h, keepInView } from '../shared/dom.js';
import { attachments, listing } from '../shared/program.js';
import { prose } from '../shared/text.js';
import { isNode } from './data.js';
import { isPastTheCut } from './steps.js';

/** @typedef {import('./types').Step} Step */

const MOST_ITEMS_SHOWN = 12;
const MOST_UNUSED_NAMED = 4;
const MOST_CONSOLE_LINES = 500;

// Listed whole and in order, though a schedule may pass through some without a step.
const NODE_PHASES = ['main', 'timers', 'poll', 'check', 'close', 'exit'];

export class Stage {
  /** @type {Step[]} */
  #steps = [];
  /** @type {string[]} */
  #phases = [];
  /** @type {Set<string>} */
  #queuesInUse = new Set();
  #starved = false;
  #fixedPhases;
  #source;
  #sourceBox;
  #clock = h('span', { class: 'clock', title: 'The earliest time at which this step can happen' });
  #phaseList = h('ol', { class: 'phases', 'aria-label': 'Where the loop is' });
  #queues = h('div', { class: 'queues' });
  #console = h('ol', { class: 'console', tabindex: 0, 'aria-label': 'Console' });
  #screen = h('p', { class: 'screen' });
  #screenPanel = panel('screen-panel', 'Screen', this.#screen);

  /**
   * @param {import('./types').Lesson} lesson
   * @param {string} host
   */
  constructor(lesson, host) {
    this.#fixedPhases = isNode(host) ? NODE_PHASES : [];
    const source = sourcePanel(lesson);
    this.#source = source.lines;
    this.#sourceBox = source.box;
    this.element = h('div', { class: 'stage-box' }, h('div', { class: 'stage' },
      source.element,
      panel('loop-panel', ['Event loop', this.#clock], [this.#phaseList, this.#queues]),
      h('div', { class: 'output' }, panel('console-panel', 'Console', this.#console), this.#screenPanel)));
  }

  /**
   * @param {Step[]} steps
   * @param {boolean} starved
   */
  load(steps, starved) {
    this.#steps = steps;
    this.#starved = starved;
    this.#phases = [...new Set([...this.#fixedPhases, ...steps.map(({ phase }) => phase)])].filter(Boolean);
    const inUse = steps.flatMap(({ queues }) => queues.filter(({ kind, items }) => kind === 'microtasks' || items.length));
    this.#queuesInUse = new Set(inUse.map(({ name }) => name));
    this.#screenPanel.hidden = steps.every(({ painted }) => painted === null);
  }

  /** Scrolls the page no further than it takes to see the source, the console and the stack. */
  bringIntoView() {
    for (const part of [this.#sourceBox, this.#console, this.#queues.firstElementChild]) part?.scrollIntoView({ block: 'nearest' });
  }

  /** @param {number} at */
  show(at) {
    const step = this.#steps[at];
    const soFar = this.#steps.slice(0, at + 1);

    this.#source.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const line = step.line === null ? undefined : this.#source.children[step.line - 1];
    line?.setAttribute('aria-current', 'step');
    this.#source.classList.toggle('has-thrown', step.error !== null);
    if (line) keepInView(this.#sourceBox, line);

    fill(this.#clock, `${step.clockMs.toLocaleString('en')} ms`);
    fill(this.#phaseList, this.#phases.map((phase) => h('li', { 'aria-current': phase === step.phase && 'step' }, phase)));
    this.#showQueues(step, this.#steps[at - 1], this.#starved && isPastTheCut(this.#steps, at));

    const lines = soFar.flatMap(consoleLines).slice(-MOST_CONSOLE_LINES);
    const firstFresh = lines.length - consoleLines(step).length;
    fill(this.#console, lines.map(({ text, kind }, index) => h('li', { class: index >= firstFresh ? `${kind} fresh` : kind }, text)));
    this.#console.scrollTop = this.#console.scrollHeight;

    const painted = soFar.findLast((earlier) => earlier.painted !== null)?.painted;
    fill(this.#screen, painted ?? h('em', { class: 'muted' }, 'no new frame yet'));
    this.#screen.classList.toggle('fresh', step.painted !== null);
  }

  /**
   * @param {Step} step
   * @param {Step | undefined} previous
   * @param {boolean} starving
   */
  #showQueues(step, previous, starving) {
    const rows = step.queues.map(({ name, kind, items }, index) => {
      const before = previous?.queues[index].items ?? [];
      const stuck = starving && kind !== 'microtasks';
      return this.#queuesInUse.has(name) && queueRow(name, kind, items, before, stuck);
    });
    const unused = step.queues.map(({ name }) => name).filter((name) => !this.#queuesInUse.has(name));
    const unusedNames = unused.length > MOST_UNUSED_NAMED ? `${unused.length} other queues` : unused.join(', ');
    fill(this.#queues,
      stackRow(step.stack),
      rows,
      unused.length > 0 && h('p', { class: 'unused muted', title: unused.join(', ') }, `Empty throughout: ${unusedNames}.`));
  }
}

/**
 * The program, with its page and its other files. `lines` are its own, and `box` is what scrolls.
 * @param {import('./types').Lesson} lesson
 */
export function sourcePanel(lesson) {
  const lines = listing(lesson.source, 'Source');
  const box = h('div', { class: 'source-box' }, lines, attachments(lesson));
  return { lines, box, element: panel('source-panel', 'Source', box) };
}

/**
 * What a step adds to the console. An error shows there, though it is no part of the log.
 * @param {Step} step
 */
function consoleLines({ printed, error, line }) {
  if (error === null) return printed.map((text) => ({ text, kind: 'printed' }));
  return [{ text: line === null ? `Uncaught ${error}` : `Uncaught ${error} (line ${line})`, kind: 'error' }];
}

/**
 * The innermost call is on top. Of a deep stack, the middle is left out.
 * @param {string[]} frames outermost first
 */
function stackRow(frames) {
  const shown = frames.length > MOST_ITEMS_SHOWN ? [frames[0], '…', ...frames.slice(2 - MOST_ITEMS_SHOWN)] : frames;
  return h('div', { class: 'queue stack' },
    h('h4', {}, 'call stack'),
    h('ol', { 'aria-label': 'call stack' }, shown.toReversed().map((frame) => h('li', {}, itemText(frame)))));
}

/** @param {string} label */
function itemText(label) {
  return prose(label.replace(/^the /, ''));
}

/**
 * @param {string} name its class
 * @param {import('../shared/dom.js').Child} title
 * @param {import('../shared/dom.js').Child} body
 */
function panel(name, title, body) {
  return h('section', { class: `card panel ${name}` }, h('h3', { class: 'label' }, title), body);
}

/**
 * @param {string} name
 * @param {string} kind
 * @param {string[]} items
 * @param {string[]} before the same queue a step earlier
 * @param {boolean} stuck
 */
function queueRow(name, kind, items, before, stuck) {
  // Each earlier item accounts for one of these, so that a second with the same label shows as new.
  const unmatched = [...before];
  const shown = items.slice(0, MOST_ITEMS_SHOWN).map((item) => {
    const earlier = unmatched.indexOf(item);
    const wasThere = earlier >= 0;
    if (wasThere) unmatched.splice(earlier, 1);
    return h('li', { class: stuck ? 'stuck' : !wasThere && 'fresh' }, itemText(item), stuck && h('strong', {}, ' never gets its turn'));
  });
  return h('div', { class: `queue ${kind}` },
    h('h4', {}, name),
    h('ol', { 'aria-label': name }, shown, items.length > shown.length && h('li', { class: 'rest' }, 'and more')));
}
