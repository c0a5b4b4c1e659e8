// The small signs that stand for verdicts, changes, scores and dates.

import { h } from '../shared/dom.js';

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

/**
 * @param {string} words
 * @param {string} [kind] which gives it a colour
 */
export function tag(words, kind = '') {
  return h('span', { class: `tag ${kind}` }, words);
}

/** @param {import('./types').Change} change */
export function changeTag({ kind, engine, before }) {
  return tag(before ? `${kind} on ${engine}, was ${before}` : `${kind} on ${engine}`, kind);
}

/** @param {number | null} score */
export function percentage(score) {
  return score === null ? '–' : `${score.toFixed(1)}%`;
}

/**
 * When, where and by what a run was made.
 * @param {import('./types').Run} run
 */
export function circumstances({ started_ms: started, os, loopcheck }) {
  const time = started ? new Date(started).toLocaleString('en', { dateStyle: 'long', timeStyle: 'short' }) : '';
  return [time, os, loopcheck && `loopcheck ${loopcheck}`].filter(Boolean);
}
