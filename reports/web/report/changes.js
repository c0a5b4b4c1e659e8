// The comparison with an earlier run.

import { h } from '../shared/dom.js';
import { report } from './data.js';
import { caseLink, filterLink } from './links.js';
import { unfolding } from './lists.js';
import { badge, circumstances, percentage } from './marks.js';

const CHANGES_AT_FIRST = 50;

/** @param {import('./types').Change[]} changes */
export function changesCard(changes) {
  const lists = ['regressed', 'fixed', 'new', 'changed', 'gone'].map((kind) => {
    const own = changes.filter((change) => change.kind === kind);
    return own.length > 0 && h('details', { id: `changes-${kind}`, open: kind === 'regressed' },
      h('summary', {}, `${own.length.toLocaleString('en')} ${kind}`),
      kind !== 'gone' && h('p', {}, filterLink('cases', { change: kind }, `Show only the ${kind} cases`)),
      h('ul', {}, unfolding(own, CHANGES_AT_FIRST, changeItem)));
  });
  return h('div', { id: 'changes', class: 'card changes' },
    h('h2', {}, 'Since the earlier run'),
    report.earlier && earlierRun(report.earlier),
    changes.length === 0 && h('p', { class: 'muted' }, 'No verdict has changed.'),
    lists);
}

/** @param {import('./types').Run} earlier */
function earlierRun(earlier) {
  const ids = new Set([...report.engines, ...earlier.engines].map(({ id }) => id));
  const engines = [...ids].map((id) => {
    const [before, after] = [earlier, report].map(({ engines }) => {
      const engine = engines.find((candidate) => candidate.id === id);
      return engine ? `${percentage(engine.score)} at ${engine.version}` : 'not run';
    });
    return h('li', {}, h('strong', {}, id), ` ${before} → ${after}`);
  });
  const facts = circumstances(earlier);
  return [
    facts.length > 0 && h('p', { class: 'muted' }, `The earlier run: ${facts.join(' · ')}`),
    h('ol', { class: 'earlier-scores' }, engines),
  ];
}

/** @param {import('./types').Change} change */
function changeItem({ case: id, engine, host, before, after }) {
  return h('li', {},
    after ? caseLink(id, id) : id,
    h('span', { class: 'muted' }, `${engine} as ${host}`),
    before && badge(before),
    before && after && '→',
    after && badge(after),
  );
}
