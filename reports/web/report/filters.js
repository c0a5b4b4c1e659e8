// Which cases an address asks for.

import { addressPart } from '../shared/address.js';
import { BASES, VERDICTS, allRows, causeId, isFailure, isPass, report } from './data.js';
import { searchFor } from './search.js';

/** @typedef {import('./types').Result} Result */

/**
 * @typedef {object} Facet A choice of one value. The facets of an address must all hold for the same result.
 * @property {string} part its name in the address
 * @property {string} all the label for no choice
 * @property {[value: string, label: string][]} options
 * @property {(value: string, result: Result, row: import('./types').Row) => boolean} keeps
 */

/** @type {Facet[]} */
export const FACETS = [
  {
    part: 'engine',
    all: 'All engines',
    options: selfLabelled(report.engines.map(({ id }) => id)),
    keeps: (id, { engine }) => engine.id === id,
  },
  {
    part: 'basis',
    all: 'Any basis',
    options: selfLabelled(report.details.some(({ basis }) => basis) ? BASES : []),
    keeps: (wanted, { basis }) => basis === wanted,
  },
  {
    part: 'cause',
    all: 'Any cause',
    options: report.causes.map((cause) => [causeId(cause), `${cause.engine}: ${cause.title.replaceAll('`', '')}`]),
    keeps: (id, { cause }) => cause !== undefined && causeId(cause) === id,
  },
  {
    part: 'topic',
    all: 'All topics',
    options: selfLabelled(report.topics.map(([topic]) => topic)),
    keeps: (wanted, _, { topic }) => topic === wanted,
  },
  {
    part: 'verdict',
    all: 'Any verdict',
    options: selfLabelled(VERDICTS),
    keeps: (wanted, { verdict }) => verdict === wanted,
  },
  {
    part: 'change',
    all: 'Changed or not',
    options: report.changes ? [['any', 'any change'], ...selfLabelled(['regressed', 'fixed', 'new', 'changed'])] : [],
    keeps: (kind, { change }) => change !== undefined && (kind === 'any' || change.kind === kind),
  },
];

/**
 * The values of `show`. Each sees the results that the facets keep, and all of the case's results.
 * @type {{ id: string, label: string, keeps: (kept: Result[], all: Result[]) => boolean }[]}
 */
export const VIEWS = [
  { id: '', label: 'All', keeps: () => true },
  { id: 'failures', label: 'Failures', keeps: (kept) => kept.some(isFailure) },
  { id: 'disagree', label: 'Engines disagree', keeps: (kept, all) => kept.some((one) => all.some((other) => disagree(one, other))) },
  { id: 'unjudged', label: 'Not judged', keeps: (kept) => kept.some((result) => !isPass(result) && !isFailure(result)) },
  { id: 'races', label: 'Several logs', keeps: (kept) => kept.some(({ expected, observed }) => expected.length > 1 || observed.length > 1) },
];

const FILTER_PARTS = ['q', ...FACETS.map(({ part }) => part), 'show'];

/**
 * @param {string[]} values
 * @returns {[string, string][]}
 */
function selfLabelled(values) {
  return values.map((value) => [value, value]);
}

/**
 * The model takes no side, since it passes nearly every case that a runtime fails.
 * @param {Result} one
 * @param {Result} other
 */
function disagree(one, other) {
  const areRuntimes = one.engine.host !== undefined && other.engine.host !== undefined;
  return areRuntimes && ((isPass(one) && isFailure(other)) || (isFailure(one) && isPass(other)));
}

/** The filters in the address. */
export function chosenFilters() {
  return Object.fromEntries(FILTER_PARTS.map((part) => [part, addressPart(part)]));
}

/**
 * The changes that leave only these parts in the address.
 * @param {import('./types').Parts} parts
 */
export function nothingBut(parts) {
  return { ...Object.fromEntries([...FILTER_PARTS, 'case'].map((part) => [part, ''])), ...parts };
}

/**
 * The cases that meet these filters. A value that the report lacks matches nothing.
 * @param {import('./types').Parts} filters
 */
export function matchingCases(filters) {
  const facets = FACETS.filter(({ part }) => filters[part]);
  const matches = allRows.filter(searchFor(filters.q ?? '')).map((row) => ({
    row,
    kept: row.results.filter((result) => facets.every(({ part, keeps }) => keeps(filters[part], result, row))),
  }));
  return inView(matches.filter(({ kept }) => kept.length > 0), filters.show ?? '');
}

/**
 * @param {import('./types').Match[]} matches
 * @param {string} show
 */
export function inView(matches, show) {
  const view = VIEWS.find(({ id }) => id === show);
  return matches.filter(({ row, kept }) => view?.keeps(kept, row.results));
}

/**
 * A sentence for each filter whose value this report does not have.
 * @param {import('./types').Parts} filters
 */
export function unknownFilters(filters) {
  const MOST_NAMED = 20;
  const choices = [
    ...FACETS.map(({ part, options }) => ({ noun: part, value: filters[part], known: options.map(([value]) => value) })),
    { noun: 'filter', value: filters.show, known: VIEWS.map(({ id }) => id).filter(Boolean) },
  ];
  return choices.filter(({ value, known }) => value && !known.includes(value)).map(({ noun, value, known }) => {
    const hint = known.length > 0 && known.length <= MOST_NAMED ? ` This report has: ${known.join(', ')}.` : '';
    return `No such ${noun}: “${value}”.${hint}`;
  });
}
