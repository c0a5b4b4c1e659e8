// One case in full: what went wrong, the program, its logs, and what each engine printed.

import { h } from '../shared/dom.js';
import { attachments, listing } from '../shared/program.js';
import { counted, endNote, letter, prose, ruleNote } from '../shared/text.js';
import { badge, report } from './data.js';

/** @typedef {import('./types').Detail & { engine: string, isModel: boolean, host: string }} Result */
/** @typedef {(log: number) => string} Namer */

const LOGS_AT_FIRST = 12;
const LINES_AT_FIRST = 60;

/** @param {import('./types').Row} row */
export function caseDetails(row) {
  const results = row.results.map(([engine, host, detail]) => {
    const { id, host: ownHost } = report.engines[engine];
    return { ...report.details[detail], engine: id, isModel: !ownHost, host };
  });
  const permitted = new Set(results.flatMap(permittedLogs));
  const others = new Set(results.flatMap(({ observed }) => observed.map(([log]) => log)).filter((log) => !permitted.has(log)));
  const names = new Map([...permitted, ...others].map((log, index) => [log, letter(index)]));
  /** @type {Namer} */
  const name = (log) => names.get(log) ?? '';

  const findings = groupBy(results.filter(({ verdict, baseline }) => verdict !== 'pass' || baseline !== null), (result) =>
    JSON.stringify([result.verdict, result.summary, result.baseline, result.diff, result.stderr]));
  const byHost = groupBy(results, ({ host }) => host).map((own) => ({
    host: own[0].host,
    logs: [...new Set(own.flatMap(permittedLogs))],
    before: own[0].before,
  })).sort((a, b) => a.host.localeCompare(b.host));
  const expectations = groupBy(byHost, ({ logs, before }) => JSON.stringify([logs, before]));

  return [
    h('h2', { id: 'case-title' }, prose(row.title || row.id)),
    row.notes ? h('p', { class: 'muted' }, prose(row.notes)) : null,
    part('Findings', findings.map(finding)),
    h('div', { class: 'halves' },
      h('div', {},
        part(row.module ? 'Program (a module)' : 'Program', [h('div', { class: 'card' }, listing(row.source, 'Program'), attachments(row))]),
        part('Rules tested', row.rules.map((id) => ruleNote(id, report.rules[id])))),
      h('div', {},
        part('Permitted logs', expectations.map((hosts) => expectation(hosts, name))),
        part('Other logs seen', others.size ? [h('div', { class: 'others' }, logCards([...others], name))] : []),
        part('What each engine printed', [histogram(results, name)]))),
  ];
}

/**
 * A case that gives only an order to keep lists no logs; then those that kept it stand in.
 * @param {Result} result
 */
function permittedLogs({ verdict, expected, observed }) {
  return expected.length || verdict !== 'pass' ? expected : observed.filter(([, , , stall]) => stall === null).map(([log]) => log);
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
function groupBy(items, keyOf) {
  return [...Map.groupBy(items, keyOf).values()];
}

/**
 * @param {string} title
 * @param {Node[]} children
 */
function part(title, children) {
  return children.length > 0 && h('section', { class: 'stack' }, h('h3', { class: 'label' }, title), children);
}

/**
 * The first of `items`, and a button that adds the rest.
 * @template T
 * @param {T[]} items
 * @param {number} atFirst
 * @param {(item: T) => Node} build
 */
function unfolding(items, atFirst, build) {
  const shown = items.slice(0, atFirst).map(build);
  if (items.length <= atFirst) return shown;
  const unfold = () => more.replaceWith(...unfolding(items.slice(atFirst), atFirst * 5, build));
  const more = h('li', { class: 'more' }, h('button', { type: 'button', class: 'link', onclick: unfold }, `${items.length - atFirst} more`));
  return [...shown, more];
}

/** @param {Result[]} alike */
function finding(alike) {
  const { verdict, summary, rule, baseline, diff, stderr } = alike[0];
  const engines = groupBy(alike, ({ engine }) => engine).map((own) =>
    own[0].isModel ? `${own[0].engine} as ${own.map(({ host }) => host).join(', ')}` : own[0].engine);
  const listed = verdict === 'pass' ? 'It passed, so this baseline entry is stale: ' : 'Baseline: ';
  return h('article', { class: 'card finding' },
    h('div', { class: 'stack' },
      h('p', { class: 'who' }, badge(verdict), h('strong', {}, engines.join(', '))),
      summary !== null && h('p', {}, prose(summary)),
      baseline !== null && h('p', {}, h('span', { class: 'muted' }, listed), prose(baseline)),
      rule !== null && ruleNote(rule, report.rules[rule])),
    diff.length > 0 && h('div', { class: 'diff' },
      h('p', { class: 'muted' }, '− expected   + printed'),
      h('ol', {}, unfolding(diff, LINES_AT_FIRST, diffLine))),
    stderr !== null && h('div', { class: 'diff' },
      h('p', { class: 'muted' }, 'standard error'),
      h('ol', {}, stderr.split('\n').map((line) => h('li', {}, line)))),
  );
}

/** @param {import('./types').DiffLine} line */
function diffLine(line) {
  if ('same' in line) return h('li', {}, `  ${line.same}`);
  if ('expected' in line) return h('li', { class: 'expected' }, `− ${line.expected}`);
  if ('observed' in line) return h('li', { class: 'observed' }, `+ ${line.observed}`);
  return h('li', { class: 'muted' }, `  … ${line.skipped} equal lines`);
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
  const rows = groupBy(results, ({ engine, verdict, observed }) => JSON.stringify([engine, verdict, observed])).map((alike) => {
    const { engine, isModel, verdict, observed } = alike[0];
    const runs = observed.reduce((sum, [, count]) => sum + count, 0);
    const bars = unfolding(observed, LOGS_AT_FIRST, ([log, count, unexpected, stall, ending]) => {
      const remarks = [unexpected && 'not expected', stall !== null && `needs a ${stall} ms stall`, ending];
      return h('li', { class: unexpected && 'unexpected' },
        h('span', { class: 'letter' }, name(log)),
        !isModel && h('span', { class: 'track' }, h('i', { style: `width:${(100 * count) / runs}%` })),
        h('span', {}, [!isModel && counted(count, 'run'), ...remarks].filter(Boolean).join(', ')));
    });
    return h('tr', {},
      h('th', { scope: 'row' }, engine, isModel && h('small', {}, alike.map(({ host }) => host).join(', '))),
      h('td', {}, badge(verdict)),
      h('td', {}, h('ul', { class: isModel ? 'bars listed' : 'bars' }, bars)));
  });
  return h('div', { class: 'card' }, h('table', { class: 'histogram' }, h('tbody', {}, rows)));
}
