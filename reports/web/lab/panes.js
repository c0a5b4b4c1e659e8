// The panes of one lesson, of which the reader sees one or all.

import { addressPart, amendAddress } from '../shared/address.js';
import { byId, fill, h } from '../shared/dom.js';
import { hostName, isNode } from './data.js';
import { followLink, updateLink } from './link.js';
import { Pane } from './pane.js';

/** Keep in step with `#panes` in lab.css. */
const FITS_TWO_PANES = matchMedia('(width >= 70rem)');

export class Panes {
  /** @type {Pane[]} */
  #all = [];
  /** @type {import('./types').Lesson | null} */
  #lesson = null;
  #hostChosen;

  /** @param {() => void} hostChosen */
  constructor(hostChosen) {
    this.#hostChosen = hostChosen;
    FITS_TWO_PANES.addEventListener('change', () => this.#offerHosts());
  }

  /** Those in view that have steps to show. */
  get live() {
    return this.#all.filter(({ element, log }) => !element.hidden && log >= 0);
  }

  /**
   * Gives a sentence on each part of the address that does not fit the lesson.
   * @param {import('./types').Lesson} lesson
   * @param {boolean} asksFirst whether the logs are hidden until the reader has had a guess
   */
  show(lesson, asksFirst) {
    this.clear();
    this.#all = lesson.hosts.map((host) => new Pane(lesson, host, () => this.#updateLink()));
    for (const pane of this.#all) pane.setPredicting(asksFirst);
    fill(byId('panes'), this.#all.map(({ element }) => element));
    this.#offerHosts();
    const linked = this.#linked();
    const faults = followLink(linked, linked.map((pane) => lesson.hosts[this.#all.indexOf(pane)]));
    this.#lesson = lesson;
    return faults;
  }

  clear() {
    for (const { transport } of this.#all) transport.pause();
    this.#all = [];
    this.#lesson = null;
    fill(byId('panes'));
    this.#offerHosts();
  }

  /** The pane of the host in the address. Another version of Node will do. */
  #chosen() {
    const wanted = addressPart('host');
    return this.#all.find(({ host }) => host === wanted) ?? this.#all.find(({ host }) => isNode(host) && isNode(wanted));
  }

  /** The panes that the address speaks of. */
  #linked() {
    const chosen = this.#chosen();
    return chosen ? [chosen] : this.#all;
  }

  #updateLink() {
    if (this.#lesson) updateLink(this.#lesson.id, this.#linked());
  }

  #offerHosts() {
    const only = this.#chosen() ?? (FITS_TWO_PANES.matches ? undefined : this.#all[0]);
    for (const pane of this.#all) pane.element.hidden = only !== undefined && pane !== only;
    /** @param {Pane} [pane] */
    const button = (pane) => h('button', { type: 'button', 'aria-pressed': String(pane === only), onclick: () => this.#choose(pane) },
      pane ? hostName(pane.host) : 'Side by side');
    fill(byId('hosts'), FITS_TWO_PANES.matches && button(), this.#all.map((pane) => button(pane)));
    byId('hosts').hidden = this.#all.length < 2;
  }

  /** @param {Pane} [pane] */
  #choose(pane) {
    amendAddress({ host: pane?.host ?? '', log: '', step: '' });
    this.#offerHosts();
    this.#updateLink();
    /** @type {HTMLElement} */ (byId('hosts').querySelector('[aria-pressed=true]')).focus();
    this.#hostChosen();
  }
}
