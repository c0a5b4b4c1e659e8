// The log and the step in the address, as `log=B&step=9`. Hosts that stand side by side have one each: `step=9,4`.

import { addressPart, amendAddress } from '../shared/address.js';
import { letter } from '../shared/text.js';

/** Browsers refuse to change the address as often as a held key repeats. */
const MS_BETWEEN_CHANGES = 350;

/** @type {Record<string, string> | null} */
let unwritten = null;
/** The address that `unwritten` is a change to. */
let hashAtChange = '';
let isThrottled = false;

/**
 * Puts the panes where the address says. Gives a sentence on each part that does not fit.
 * @param {import('./pane.js').Pane[]} panes
 * @param {import('./types').HostLogs[]} hosts those of the panes
 */
export function followLink(panes, hosts) {
  const [names, steps] = ['log', 'step'].map((part) => addressPart(part).split(','));
  const faults = [];
  for (const [index, pane] of panes.entries()) {
    const [name, step] = [names[index], steps[index]];
    if (!name && !step) continue;
    const log = name ? hosts[index].logs.findIndex((each, number) => each.steps && letter(number) === name.toUpperCase()) : pane.log;
    if (log < 0) {
      faults.push(`This page has no schedule for the log “${name || letter(0)}” that the link names.`);
      continue;
    }
    pane.watch(log, () => Math.trunc(Number(step) || 1) - 1);
    pane.setPredicting(false);
    if (step && String(pane.transport.at + 1) !== step) faults.push(`Log ${letter(log)} has no step “${step}”.`);
  }
  return faults;
}

/**
 * Has the address say where the panes are. A pane at its very start needs no mention.
 * @param {string} lesson
 * @param {import('./pane.js').Pane[]} panes
 */
export function updateLink(lesson, panes) {
  const hasMoved = panes.map((pane) => pane.log > 0 || pane.transport.at > 0);
  /** @param {(pane: import('./pane.js').Pane) => string | number} part */
  const list = (part) => (hasMoved.includes(true) ? panes.map((pane, index) => (hasMoved[index] ? part(pane) : '')).join() : '');
  unwritten = { lesson, log: list((pane) => letter(pane.log)), step: list((pane) => pane.transport.at + 1) };
  hashAtChange = location.hash;
  if (!isThrottled) writeLink();
}

function writeLink() {
  isThrottled = unwritten !== null;
  if (unwritten === null) return;
  amendAddress(unwritten);
  unwritten = null;
  setTimeout(() => {
    // The reader may have just followed a link, of which the page has yet to be told.
    if (location.hash !== hashAtChange) unwritten = null;
    writeLink();
  }, MS_BETWEEN_CHANGES);
}

/** Drops a change that has not been written yet, since the address has just been set from outside. */
export function forgetLink() {
  unwritten = null;
}
