// The buttons and the scrubber that move through a schedule.

import { fill, h } from '../shared/dom.js';
import { isDeciding, nextWhere } from './steps.js';

const MS_PER_STEP = { 'Slow': 2200, 'Normal': 1100, 'Fast': 300 };

export class Transport {
  at = 0;
  last = 0;
  #timer = 0;
  /** @type {import('./types').Step[]} */
  #steps = [];
  #moved;
  #used;
  #play = h('button', { type: 'button', class: 'primary play', onclick: () => this.togglePlay() }, 'Play');
  #back = this.#button('Step back', 'back', () => this.seek(this.at - 1));
  #forward = this.#button('Step forward', 'forward', () => this.seek(this.at + 1));
  #decision = this.#button('Next deciding choice', 'diamond', () => this.seekNextDecision());
  #scrubber = h('input', { type: 'range', min: 1, 'aria-label': 'Step', oninput: () => this.seek(this.#scrubber.valueAsNumber - 1) });
  #marks = h('div', { class: 'marks', 'aria-hidden': 'true' });
  #position = h('span', { class: 'position muted' });
  #speed = h('select', { 'aria-label': 'Speed' },
    Object.entries(MS_PER_STEP).map(([name, ms]) => h('option', { value: ms, selected: name === 'Normal' }, name)));

  element = h('div', { class: 'transport' },
    h('div', { class: 'buttons' },
      this.#button('First step', 'back stop', () => this.seek(0)),
      this.#back,
      this.#play,
      this.#forward,
      this.#button('Last step', 'forward stop', () => this.seek(this.last)),
      this.#decision),
    h('div', { class: 'scrubber' }, this.#marks, this.#scrubber),
    this.#position,
    this.#speed);

  /**
   * @param {(step: number) => void} moved
   * @param {() => void} used is called after that, if the reader asked for the move
   */
  constructor(moved, used) {
    this.#moved = moved;
    this.#used = used;
  }

  /**
   * @param {import('./types').Step[]} steps
   * @param {number} at
   */
  load(steps, at) {
    this.#steps = steps;
    this.last = steps.length - 1;
    this.#decision.hidden = !steps.some(isDeciding);
    this.#scrubber.max = String(steps.length);
    fill(this.#marks, steps.map(({ alternatives, printed }, index) => {
      const kind = alternatives.length ? 'deciding' : printed.length > 0 && 'prints';
      const title = `Step ${index + 1} ${alternatives.length ? 'decides the log' : 'prints'}`;
      return kind && h('i', { class: kind, title, style: `left:${(100 * index) / (this.last || 1)}%`, onclick: () => this.seek(index) });
    }));
    this.pause();
    this.#show(at);
  }

  /** @param {number} step */
  seek(step) {
    this.pause();
    this.#show(step);
    this.#used();
  }

  seekNextDecision() {
    this.seek(nextWhere(this.#steps, this.at, isDeciding));
  }

  focus() {
    this.#scrubber.focus({ preventScroll: true });
  }

  togglePlay() {
    if (this.#timer) return this.pause();
    const advance = () => {
      this.#timer = setTimeout(advance, Number(this.#speed.value));
      this.#show(this.at === this.last ? 0 : this.at + 1);
      if (this.at === this.last) this.pause();
    };
    fill(this.#play, 'Pause');
    advance();
    this.#used();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    fill(this.#play, 'Play');
  }

  /** @param {number} step */
  #show(step) {
    this.at = Math.max(0, Math.min(this.last, step));
    this.#scrubber.valueAsNumber = this.at + 1;
    this.#back.setAttribute('aria-disabled', String(this.at === 0));
    this.#forward.setAttribute('aria-disabled', String(this.at === this.last));
    fill(this.#position, `${this.at + 1} of ${this.last + 1}`);
    this.#moved(this.at);
  }

  /**
   * @param {string} label
   * @param {string} icon
   * @param {() => void} onclick
   */
  #button(label, icon, onclick) {
    return h('button', { type: 'button', title: label, 'aria-label': label, onclick }, h('i', { class: `icon ${icon}` }));
  }
}
