// Search, over all the text that an open case shows.

import { caveatsOf } from './caveats.js';
import { report } from './data.js';

/** @type {Map<import('./types').Row, string>} */
const searchTexts = new Map();

/**
 * A test of whether a case holds every word of `query`.
 * @param {string} query
 * @returns {(row: import('./types').Row) => boolean}
 */
export function searchFor(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (row) => words.every((word) => searchText(row).includes(word));
}

/** @param {import('./types').Row} row */
function searchText(row) {
  let text = searchTexts.get(row);
  if (text === undefined) {
    const distinct = new Set([...wordsOfCase(row), ...caveatsOf(row).flatMap(Object.values), ...row.results.flatMap(wordsOfResult)]);
    text = [...distinct].join('\n').toLowerCase();
    searchTexts.set(row, text);
  }
  return text;
}

/** @param {import('./types').Row} row */
function wordsOfCase({ id, path, title, notes, source, html, input = [], files = {}, rules }) {
  return [id, path, title, notes, source, html, ...input.flatMap(Object.values), ...Object.entries(files).flat(), ...rules.flatMap(wordsOfRule)];
}

/** @param {import('./types').Result} result */
function wordsOfResult({ expected, observed, before = [], cause, finding }) {
  const logs = [...expected, ...observed.map(([log]) => log)].flatMap((log) => report.logs[log].log);
  const endings = observed.map(([, , , , ending]) => ending);
  return [...logs, ...endings, ...before.flat(), cause?.name, cause?.title, cause?.notes, cause?.url, ...(finding ? wordsOfFinding(finding) : [])];
}

/** @param {import('./types').Finding} finding */
function wordsOfFinding({ summary, baseline, stderr, rule, command, parting }) {
  const steps = parting?.steps.map((step) => report.sentences[report.steps[step][0]]) ?? [];
  return [summary, baseline, stderr, command, ...(rule ? wordsOfRule(rule) : []), ...steps];
}

/** @param {string} id */
function wordsOfRule(id) {
  return [id, report.rules[id].text, report.rules[id].source];
}
