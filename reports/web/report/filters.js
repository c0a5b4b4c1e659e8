// Which cases the matrix lists.

import { addressPart } from '../shared/address.js';
import { isDeviation, report } from './data.js';

/** @typedef {import('./types').Row} Row */
/** @typedef {import('./types').Detail} Detail */

/**
 * A filter sees a case's results on the chosen engine, and on all of them.
 * @type {{ id: string, label: string, keeps: (own: Detail[], all: Detail[]) => boolean }[]}
 */
export const FILTERS = [
  { id: '', label: 'All', keeps: () => true },
  { id: 'failures', label: 'Failures', keeps: (own) => own.some(deviates) },
  {
    id: 'disagree',
    label: 'Engines disagree',
    keeps: (own, all) => (own.some(deviates) && all.some(passes)) || (own.some(passes) && all.some(deviates)),
  },
  { id: 'unjudged', label: 'Not judged', keeps: (own) => own.some((detail) => !passes(detail) && !deviates(detail)) },
  { id: 'races', label: 'Several logs', keeps: (own) => own.some(({ expected, observed }) => expected.length > 1 || observed.length > 1) },
];

/** @param {Detail} detail */
function passes({ verdict }) {
  return verdict === 'pass';
}

/** @param {Detail} detail */
function deviates({ verdict }) {
  return isDeviation(verdict);
}

/** @type {Map<Row, string>} */
const searchTexts = new Map();

/** @param {Row} row */
function searchText(row) {
  let text = searchTexts.get(row);
  if (text === undefined) {
    const broken = row.results.map(([, , detail]) => report.details[detail].rule);
    text = [row.id, row.title, row.notes, row.source, ...row.rules, ...broken].join('\n').toLowerCase();
    searchTexts.set(row, text);
  }
  return text;
}

/** For each of {@link FILTERS}, the cases that also meet the search, topic and engine in the address. */
export function matchingCases() {
  const words = addressPart('q').toLowerCase().split(/\s+/).filter(Boolean);
  const topic = addressPart('topic');
  const engine = report.engines.findIndex(({ id }) => id === addressPart('engine'));

  const matches = FILTERS.map(() => /** @type {Row[]} */ ([]));
  for (const row of report.cases) {
    if ((topic && row.topic !== topic) || !words.every((word) => searchText(row).includes(word))) continue;
    const own = row.results.filter(([by]) => engine < 0 || by === engine);
    if (own.length === 0) continue;
    const [ownDetails, allDetails] = [own, row.results].map((results) => results.map(([, , detail]) => report.details[detail]));
    FILTERS.forEach(({ keeps }, index) => keeps(ownDetails, allDetails) && matches[index].push(row));
  }
  return matches;
}
