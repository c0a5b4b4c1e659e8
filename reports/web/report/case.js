// One case in full: what went wrong, the program, its logs, and what each engine printed.

import { h } from '../shared/dom.js';
import { attachments, listing } from '../shared/program.js';
import { definition } from '../shared/terms.js';
import { counted, endNote, letter, linkedProse, prose, ruleNote } from '../shared/text.js';
import { caveatsOf } from './caveats.js';
import { report } from './data.js';
import { findingCards } from './finding.js';
import { groupBy, unfolding } from './lists.js';
import { badge, changeTag, tag } from './marks.js';

/** @typedef {import('./types').Result} Result */
/** @typedef {(log: number) => string} Namer */

const LOGS_AT_FIRST = 12;
const LINES_AT_FIRST = 60;

/**
 * @param {import('./types').Row} row
 * @param {Result[]} kept the results that the filters ask for
 */
export function caseDetails(row, kept) {
  const { results } = row;
  const permitted = new Set(results.flatMap(permittedLogs));
  const others = new Set(results.flatMap(({ observed }) => observed.map(([log]) => log)).filter((log) => !permitted.has(log)));
  const names = new Map([...permitted, ...others].map((log, index) => [log, letter(index)]));
  /** @type {Namer} */
  const name = (log) => names.get(log) ?? '';

  const byHost = groupBy(results, ({ host }) => host).map((own) => ({
    host: own[0].host,
    logs: [...new Set(own.flatMap(permittedLogs))],
    before: own[0].before ?? [],
  })).sort((a, b) => a.host.localeCompare(b.host));
  const expectations = groupBy(byHost, ({ logs, before }) => JSON.stringify([logs, before]));
  const changes = groupBy(results.flatMap(({ change }) => change ?? []), ({ engine, kind, before }) => `${engine} ${kind} ${before}`);
  const hasModel = results.some(({ engine }) => !engine.host);
  const hasStall = results.some(({ observed }) => observed.some(([, , , stall]) => stall !== null));
  const explain = explainer();

  return [
    h('h2', { id: 'case-title' }, prose(row.title || row.id)),
    row.notes ? h('p', { class: 'muted' }, linkedProse(row.notes)) : null,
    changes.length > 0 && h('p', { class: 'tags' }, changes.map(([change]) => changeTag(change))),
    caveatsOf(row).map(({ word, sentence }) => h('div', { class: 'caveat' },
      h('p', {}, tag(word), ' ', sentence),
      word === 'unmodelled' && explain('model'))),
    part('Findings', findingCards(row, kept, explain)),
    h('div', { class: 'halves' },
      h('div', {},
        part(row.module ? 'Program (a module)' : 'Program', [h('div', { class: 'card' }, listing(row.source, 'Program'), attachments(row))]),
        part('Rules tested', row.rules.map((id) => ruleNote(id, report.rules[id])))),
      h('div', {},
        part('Permitted logs, by host', [explain('host'), ...expectations.map((hosts) => expectation(hosts, name))]),
        part('Other logs seen', others.size ? [h('div', { class: 'others' }, logCards([...others], name))] : []),
        part('What each engine printed', [histogram(results, name), hasModel && explain('model'), hasStall && explain('stall')]))),
  ];
}

/**
 * Explains each word the first time that it is asked to. A link can open a case before the rest of the page is read.
 * @returns {import('./finding.js').Explain}
 */
function explainer() {
  const explained = new Set();
  return (term) => {
    if (explained.has(term)) return null;
    explained.add(term);
    return h('p', { class: 'aside' }, definition(term));
  };
}

/**
 * A case that gives only an order to keep lists no logs; then those that kept it stand in.
 * @param {Result} result
 */
function permittedLogs({ verdict, expected, observed }) {
  return expected.length || verdict !== 'pass' ? expected : observed.filter(([, , , stall]) => stall === null).map(([log]) => log);
}

/**
 * @param {string} title
 * @param {import('../shared/dom.js').Leaf[]} children
 */
function part(title, children) {
  return children.length > 0 && h('section', { class: 'stack' }, h('h3', { class: 'label' }, title), children);
}

/**
 * @param {{ host: string, logs: number[], before: [string, string][] }[]} hosts that expect the same
 * @param {Namer} name
 */
function expectation(hosts, name) {
  const { logs, before } = hosts[0];
  const pairs = before.map(([first, second]) => h('p', {}, h('code', {}, first), ' must come before ', h('code', {}, second)));
  const unknown = logs.length + pairs.length === 0 && ': not known';
  return h('div', { class: 'stack' }, h('p', { class: 'muted' }, hosts.map(({ host }) => host).join(', '), unknown), pairs, logCards(logs, name));
}

/**
 * @param {number[]} logs
 * @param {Namer} name
 */
function logCards(logs, name) {
  return h('ul', { class: 'logs' }, unfolding(logs, LOGS_AT_FIRST, (number) => {
    const { log, ...ending } = report.logs[number];
    const note = endNote(ending) ?? (log.length ? null : 'prints nothing');
    const lines = unfolding(log, LINES_AT_FIRST, (line) => h('li', {}, line));
    return h('li', { class: 'card' },
      h('span', { class: 'letter' }, name(number)),
      h('ol', {}, lines, note && h('li', { class: 'muted' }, h('em', {}, note))));
  }));
}

/**
 * @param {Result[]} results
 * @param {Namer} name
 */
function histogram(results, name) {
  const rows = groupBy(results, ({ engine, verdict, observed }) => JSON.stringify([engine.id, verdict, observed])).map((alike) => {
    const { engine, verdict, observed } = alike[0];
    const isModel = !engine.host;
    const runs = observed.reduce((sum, [, count]) => sum + count, 0);
    const bars = unfolding(observed, LOGS_AT_FIRST, ([log, count, unexpected, stall, ending]) => {
      const remarks = [unexpected && 'not expected', stall !== null && `needs a ${stall} ms stall`, ending];
      return h('li', { class: unexpected && 'unexpected' },
        h('span', { class: 'letter' }, name(log)),
        !isModel && h('span', { class: 'track' }, h('i', { style: `width:${(100 * count) / runs}%` })),
        h('span', {}, [!isModel && counted(count, 'run'), ...remarks].filter(Boolean).join(', ')));
    });
    return h('tr', {},
      h('th', { scope: 'row' }, engine.id, isModel && h('small', {}, alike.map(({ host }) => host).join(', '))),
      h('td', {}, badge(verdict)),
      h('td', {}, h('ul', { class: isModel ? 'bars listed' : 'bars' }, bars)));
  });
  return h('div', { class: 'card' }, h('table', { class: 'histogram' }, h('tbody', {}, rows)));
}
