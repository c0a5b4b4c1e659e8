// The results, and the marks that stand for verdicts.

import { h, pageData } from '../shared/dom.js';

/** @type {import('./types').Report} */
export const report = pageData();

/** @type {import('./types').Verdict[]} */
export const VERDICTS = ['pass', 'fail', 'known', 'unsupported', 'inconclusive', 'error'];

const SYMBOLS = { pass: '✓', fail: '✕', known: '≠', unsupported: '–', inconclusive: '?', error: '!' };

/**
 * A verdict's symbol.
 * @param {import('./types').Verdict} verdict
 * @param {string} [description] for a mark that stands without its word
 */
export function mark(verdict, description) {
  const meaning = description ? { role: 'img', 'aria-label': description, title: description } : { 'aria-hidden': 'true' };
  return h('span', { class: `mark ${verdict}`, ...meaning }, SYMBOLS[verdict]);
}

/** @param {import('./types').Verdict} verdict */
export function badge(verdict) {
  return h('span', { class: 'badge' }, mark(verdict), verdict);
}

/** @param {import('./types').Verdict} verdict */
export function isDeviation(verdict) {
  return verdict === 'fail' || verdict === 'known';
}

/**
 * A table's head, with a column for each engine.
 * @param {string} corner
 */
export function engineColumns(corner) {
  const columns = report.engines.map(({ id, version }) => h('th', { scope: 'col', title: `${id} ${version}` }, id));
  return h('thead', {}, h('tr', {}, h('th', { scope: 'col' }, corner), columns));
}
