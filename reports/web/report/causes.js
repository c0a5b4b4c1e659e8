// The causes of each engine's failures, ranked.

import { byId, fill, h } from '../shared/dom.js';
import { counted, linkedProse, prose, ruleNote } from '../shared/text.js';
import { causeId, report } from './data.js';
import { matchingCases } from './filters.js';
import { filterLink } from './links.js';
import { groupBy } from './lists.js';
import { tag } from './marks.js';

/** @typedef {{ cause: import('./types').Cause, cases: number, unlisted: number }} Counted */

/** Until an engine is chosen, the engines share about this many lines. */
const CAUSES_AT_FIRST = 10;
const LEAST_CAUSES_OF_AN_ENGINE = 3;

/**
 * Lists the causes of the failures on the chosen engine and basis. Tells whether there are any.
 * @param {import('./types').Parts} filters
 */
export function showCauses({ engine, basis }) {
  const byEngine = groupBy(countCauses({ engine, basis }), ({ cause }) => cause.engine);
  const most = engine ? Infinity : Math.max(LEAST_CAUSES_OF_AN_ENGINE, Math.floor(CAUSES_AT_FIRST / byEngine.length));
  const cards = byEngine.map((counts) => causesCard(counts, most, { engine, basis }));
  fill(byId('cause-lists'), cards.length > 0 ? cards : h('p', { class: 'muted' }, 'No failure matches.'));
  return cards.length > 0;
}

/**
 * @param {import('./types').Parts} filters
 * @returns {Counted[]}
 */
function countCauses(filters) {
  const failures = matchingCases(filters).flatMap(({ row, kept }) => kept.map(({ cause, verdict }) => ({ row, cause, verdict })));
  const byCause = Map.groupBy(failures, ({ cause }) => cause);
  /** @param {typeof failures} some */
  const caseCount = (some) => new Set(some.map(({ row }) => row)).size;
  return report.causes.flatMap((cause) => {
    const own = byCause.get(cause);
    return own ? [{ cause, cases: caseCount(own), unlisted: caseCount(own.filter(({ verdict }) => verdict === 'fail')) }] : [];
  });
}

/**
 * @param {Counted[]} counts of one engine
 * @param {number} most
 * @param {import('./types').Parts} filters
 */
function causesCard(counts, most, filters) {
  const { engine } = counts[0].cause;
  // They come ranked by basis and then by count. Within one basis, only the counts are left to rank by.
  const ranked = filters.basis ? counts.toSorted((a, b) => b.cases - a.cases) : counts;
  const failures = counts.reduce((sum, { cases }) => sum + cases, 0);
  return h('article', { class: 'card causes' },
    h('h3', {}, engine, ' ', h('span', { class: 'muted' }, `${counted(counts.length, 'cause')} of ${counted(failures, 'failing case')}`)),
    h('ol', {}, ranked.slice(0, most).map((count) => causeItem(count, filters))),
    ranked.length > most && h('p', {}, filterLink('causes', { ...filters, engine }, `All ${ranked.length} causes on ${engine}`)));
}

/**
 * @param {Counted} count
 * @param {import('./types').Parts} filters
 */
function causeItem({ cause, cases, unlisted }, filters) {
  const basis = filters.basis || cause.basis;
  const rule = cause.rules?.[0];
  return h('li', {},
    h('p', {}, filterLink('cases', { ...filters, cause: causeId(cause) }, prose(cause.title))),
    h('p', { class: 'facts' },
      h('strong', {}, counted(cases, 'case')),
      unlisted > 0 && tag(`${unlisted} new`, 'regressed'),
      basis ? tag(basis, basis) : null,
      rule && !cause.title.includes(rule) ? h('span', { class: 'rule-id' }, rule) : null));
}

/**
 * Describes the chosen cause, above its cases.
 * @param {string} id
 */
export function showChosenCause(id) {
  const cause = report.causes.find((candidate) => causeId(candidate) === id);
  fill(byId('chosen-cause'), cause && h('div', { class: 'card stack' },
    h('h3', {}, cause.engine, ': ', prose(cause.title)),
    causeNotes(cause),
    cause.rules?.slice(0, 1).map((commonest) => ruleNote(commonest, report.rules[commonest]))));
}

/**
 * What the baseline says of a cause, beside its title.
 * @param {import('./types').Cause} cause
 */
export function causeNotes({ notes, url }) {
  return [notes, url].map((text) => (text ? h('p', {}, linkedProse(text)) : null));
}
