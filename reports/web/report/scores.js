// The scores, by engine, basis and topic. Each figure links to the cases behind it.

import { byId, fill, h } from '../shared/dom.js';
import { engineCell, engineColumns } from './columns.js';
import { BASES, VERDICTS, report } from './data.js';
import { filterLink } from './links.js';
import { mark, percentage } from './marks.js';

export function showScores() {
  const bases = BASES.filter((_, index) => report.engines.some((engine) => engine.scores_by_basis[index] !== null));
  const verdicts = VERDICTS.filter((_, index) => report.engines.some(({ tally }) => tally[index] > 0));
  const overWords = (/** @type {string} */ heading) => h('th', { scope: 'col' }, heading);
  const overFigures = (/** @type {string} */ heading) => h('th', { scope: 'col', class: 'figure' }, heading);
  const headings = [overWords('Engine'), overWords('Host'), ['Score', ...bases].map(overFigures), overWords('Results'), verdicts.map(overFigures)];
  fill(byId('engine-scores'),
    h('thead', {}, h('tr', {}, headings)),
    h('tbody', {}, report.engines.map((engine) => engineRow(engine, bases, verdicts))));

  const topics = report.topics.map(([topic, tallies]) => h('tr', {},
    h('th', { scope: 'row' }, filterLink('cases', { topic }, topic)),
    tallies.map((tally, index) => topicCell(topic, report.engines[index], tally))));
  fill(byId('topic-scores'), engineColumns('Topic'), h('tbody', {}, topics));
}

/**
 * @param {import('./types').Engine} engine
 * @param {import('./types').Basis[]} bases
 * @param {import('./types').Verdict[]} verdicts
 */
function engineRow({ id, version, host, tally, score, scores_by_basis: scores }, bases, verdicts) {
  const shares = tally.map((count, index) => count > 0 && h('i', { class: VERDICTS[index], style: `flex-grow:${count}` }));
  const byBasis = bases.map((basis) => {
    const own = scores[BASES.indexOf(basis)];
    const figure = own === null ? percentage(own) : filterLink('cases', { engine: id, basis, show: own < 100 ? 'failures' : '' }, percentage(own));
    return h('td', { class: 'figure by-basis', 'data-label': basis, 'data-none': own === null }, figure);
  });
  const counts = verdicts.map((verdict) => {
    const count = tally[VERDICTS.indexOf(verdict)];
    const figure = count === 0 ? '0' : filterLink('cases', { engine: id, verdict }, count.toLocaleString('en'));
    return h('td', { class: `figure count ${verdict}`, 'data-label': verdict, 'data-none': count === 0 }, figure);
  });
  const hasCauses = report.causes.some((cause) => cause.engine === id);
  return h('tr', {},
    h('th', { scope: 'row' }, filterLink(hasCauses ? 'causes' : 'cases', { engine: id }, id), ' ', h('span', { class: 'muted' }, version)),
    h('td', { class: 'host muted' }, host ?? 'each host'),
    h('td', { class: 'figure score' }, percentage(score)),
    byBasis,
    h('td', { class: 'bar' }, h('div', { class: 'shares', 'aria-hidden': 'true' }, shares)),
    counts);
}

/**
 * @param {string} topic
 * @param {import('./types').Engine} engine
 * @param {import('./types').Tally} tally
 */
function topicCell(topic, engine, [passed, failed, known, ...others]) {
  const [judged, unjudged] = [passed + failed + known, others.reduce((sum, count) => sum + count)];
  const worst = (failed > 0 && 'fail') || (known > 0 && 'known');
  const link = filterLink('cases', { topic, engine: engine.id, show: worst ? 'failures' : '' },
    worst && mark(worst, `some are ${worst}`),
    judged > 0 && `${passed}/${judged}`,
    unjudged > 0 && h('span', { class: 'muted' }, ` (${unjudged})`));
  return engineCell(engine, { class: worst && `short ${worst}`, 'data-verdict': worst || 'pass' }, judged + unjudged > 0 && link);
}
