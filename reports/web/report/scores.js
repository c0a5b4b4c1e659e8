// The top of the page: totals, gaps, changes and scores.

import { addressWith } from '../shared/address.js';
import { byId, fill, h } from '../shared/dom.js';
import { counted } from '../shared/text.js';
import { VERDICTS, badge, engineColumns, mark, report } from './data.js';

const MOST_CHANGES_LISTED = 200;

/** @param {(filters: Record<string, string>) => void} showCases */
export function showScores(showCases) {
  const day = report.started_ms ? new Date(report.started_ms).toLocaleDateString('en', { dateStyle: 'long' }) : '';
  const size = `${counted(report.cases.length, 'case')} on ${counted(report.engines.length, 'engine')}`;
  fill(byId('about'), [size, day, report.os, `loopcheck ${report.loopcheck}`].filter(Boolean).join(' · '));
  fill(byId('totals'), VERDICTS.map(total));
  fill(
    byId('notices'),
    report.gaps.map((gap) => h('p', { class: 'notice' }, h('strong', {}, 'Incomplete. '), gap)),
    report.changes && changesCard(report.changes),
  );

  const headings = ['Engine', 'Judged as', 'Score', 'Results', ...VERDICTS];
  fill(
    byId('engine-scores'),
    h('thead', {}, h('tr', {}, headings.map((heading) => h('th', { scope: 'col' }, heading)))),
    h('tbody', {}, report.engines.map((engine, index) => engineRow(engine, report.scores[index], report.headlines[index], showCases))),
  );

  const topics = report.topics.map(([topic, tallies]) => {
    const name = h('button', { type: 'button', class: 'link', onclick: () => showCases({ topic }) }, topic);
    return h('tr', {}, h('th', { scope: 'row' }, name), tallies.map(topicCell));
  });
  fill(byId('topic-scores'), engineColumns('Topic'), h('tbody', {}, topics));
}

/**
 * @param {import('./types').Verdict} verdict
 * @param {number} index
 */
function total(verdict, index) {
  const count = report.scores.reduce((sum, tally) => sum + tally[index], 0);
  const worthSaying = count > 0 || verdict === 'pass' || verdict === 'fail';
  return worthSaying && h('li', {}, h('strong', {}, count.toLocaleString('en')), badge(verdict));
}

/** @param {import('./types').Tally} tally */
function judgement([passed, failed, known, ...rest]) {
  return { passed, failed, judged: passed + failed + known, unjudged: rest.reduce((sum, count) => sum + count) };
}

/**
 * @param {import('./types').Report['engines'][number]} engine
 * @param {import('./types').Tally} tally
 * @param {import('./types').Tally} headline
 * @param {(filters: Record<string, string>) => void} showCases
 */
function engineRow({ id, version, host }, tally, headline, showCases) {
  const { passed, judged } = judgement(headline);
  // Rounded down, so that 100% means all.
  const score = judged ? `${(Math.floor((passed * 1000) / judged) / 10).toFixed(1)}%` : '–';
  const name = h('button', { type: 'button', class: 'link', onclick: () => showCases({ engine: id }) }, id);
  const shares = tally.map((count, index) => count > 0 && h('i', { class: VERDICTS[index], style: `flex-grow:${count}` }));
  return h('tr', {},
    h('th', { scope: 'row' }, name, ' ', h('span', { class: 'muted' }, version)),
    h('td', { class: 'muted' }, host ?? 'each host'),
    h('td', { class: 'score' }, score),
    h('td', {}, h('div', { class: 'shares', 'aria-hidden': 'true' }, shares)),
    tally.map((count, index) => h('td', { class: count ? `count ${VERDICTS[index]}` : 'count none' }, count.toLocaleString('en'))),
  );
}

/** @param {import('./types').Tally} tally */
function topicCell(tally) {
  const { passed, failed, judged, unjudged } = judgement(tally);
  const verdict = failed ? 'fail' : 'known';
  return h('td', { class: passed < judged && `short ${verdict}` },
    passed < judged && mark(verdict, `some are ${verdict}`),
    judged > 0 && `${passed}/${judged}`,
    unjudged > 0 && h('span', { class: 'muted' }, ` (${unjudged})`),
  );
}

/** @param {import('./types').Change[]} changes */
function changesCard(changes) {
  const lists = ['regressed', 'fixed', 'new', 'changed', 'gone'].map((kind) => {
    const own = changes.filter((change) => change.kind === kind);
    const rest = own.length - MOST_CHANGES_LISTED;
    return own.length > 0 && h('details', { open: kind === 'regressed' },
      h('summary', {}, `${own.length.toLocaleString('en')} ${kind}`),
      h('ul', {}, own.slice(0, MOST_CHANGES_LISTED).map(changeItem), rest > 0 && h('li', {}, `and ${rest} more`)),
    );
  });
  const nothing = changes.length === 0 && h('p', { class: 'muted' }, 'No verdict has changed.');
  return h('div', { id: 'changes', class: 'card changes' }, h('h2', {}, 'Since the earlier run'), nothing, lists);
}

/** @param {import('./types').Change} change */
function changeItem({ case: id, engine, host, before, after }) {
  return h('li', {},
    after ? h('a', { href: addressWith({ case: id }) }, id) : id,
    h('span', { class: 'muted' }, `${engine} as ${host}`),
    before && badge(before),
    before && after && '→',
    after && badge(after),
  );
}
