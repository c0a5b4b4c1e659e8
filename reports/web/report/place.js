// Where the reader is on the page. Each entry of the browser's history keeps that, for Back.

import { byId } from '../shared/dom.js';

/**
 * @typedef {object} Place
 * @property {number} scrollY
 * @property {number} rowsShown
 * @property {string} [within] the id of the focused element, or of the nearest one around it
 * @property {string} [href] if that element is a link, since links are built anew
 */

/**
 * @typedef {object} Entry What an entry of the history knows beside its address.
 * @property {Place} [place] where the reader was on leaving it
 * @property {'case' | 'search'} [madeBy] what the reader did to add it
 */

/** @returns {Entry} */
export function historyEntry() {
  return history.state ?? {};
}

/** @param {Entry} facts */
export function noteInHistory(facts) {
  history.replaceState({ ...historyEntry(), ...facts }, '');
}

/**
 * @param {Element | null} focused
 * @param {number} rowsShown
 * @returns {Place}
 */
export function placeOf(focused, rowsShown) {
  return { scrollY, rowsShown, within: focused?.closest('[id]')?.id, href: focused?.getAttribute('href') ?? undefined };
}

/** @param {Place} place */
export function returnTo({ scrollY, within, href }) {
  const around = within ? document.getElementById(within) : null;
  const link = [...around?.querySelectorAll('a') ?? []].find((candidate) => candidate.getAttribute('href') === href);
  (link ?? around)?.focus({ preventScroll: true });
  scrollTo(0, scrollY);
}

/** @param {string} section */
export function jumpTo(section) {
  byId(section).focus({ preventScroll: true });
  byId(section).scrollIntoView();
}

/**
 * Keeps `control` where it is on the screen, though `change` may resize what is above it.
 * @param {Element} control
 * @param {() => void} change
 */
export function holdingStill(control, change) {
  const { top } = control.getBoundingClientRect();
  change();
  scrollBy(0, control.getBoundingClientRect().top - top);
}
