// The top of the page, and the page's explanations of its words.

import { byId, fill, h } from '../shared/dom.js';
import { definition } from '../shared/terms.js';
import { counted } from '../shared/text.js';
import { changesCard } from './changes.js';
import { VERDICTS, report } from './data.js';
import { matchingCases } from './filters.js';
import { filterLink } from './links.js';
import { badge, circumstances } from './marks.js';

/**
 * Each counts the cases that its link lists.
 * @type {{ label: string, filters: import('./types').Parts, tone: string, evenIfNone?: boolean }[]}
 */
const TOTALS = [
  { label: 'failing', filters: { show: 'failures' }, tone: '', evenIfNone: true },
  { label: 'with a new failure', filters: { verdict: 'fail' }, tone: 'fail', evenIfNone: true },
  { label: 'with a known failure', filters: { verdict: 'known' }, tone: 'known' },
  { label: 'with an error', filters: { verdict: 'error' }, tone: 'error' },
  { label: 'not judged on some engine', filters: { show: 'unjudged' }, tone: '' },
];

const MEANINGS = {
  pass: 'Every log that the engine printed is a right one.',
  fail: 'The engine printed a wrong log, and no baseline lists that.',
  known: 'The engine printed a wrong log, and a baseline lists that.',
  unsupported: 'The engine lacks something that the case uses.',
  inconclusive: 'A limit was reached, or only a stall explains the log.',
  error: 'The engine could not run.',
};

export function showOpening() {
  const size = `${counted(report.cases.length, 'case')} on ${counted(report.engines.length, 'engine')}`;
  fill(byId('about'), [size, ...circumstances(report)].join(' · '));
  fill(byId('totals'), TOTALS.map(total));
  fill(byId('notices'),
    report.gaps.map((gap) => h('p', { class: 'notice' }, h('strong', {}, 'Incomplete. '), gap)),
    report.changes && changesCard(report.changes));
  fill(byId('legend'), VERDICTS.map(badge));
  fill(byId('meanings'), VERDICTS.map((verdict) =>
    h('li', {}, badge(verdict), h('span', {}, MEANINGS[verdict], ' ', verdict === 'inconclusive' && definition('stall')))));
  for (const term of /** @type {const} */ (['baseline', 'model', 'host'])) fill(byId(`define-${term}`), definition(term));
}

/** @param {typeof TOTALS[number]} total */
function total({ label, filters, tone, evenIfNone }) {
  const count = matchingCases(filters).length;
  return (count > 0 || evenIfNone) && h('li', { class: count > 0 && tone },
    filterLink('cases', filters, h('strong', {}, counted(count, 'case')), ' ', h('span', {}, label)));
}
