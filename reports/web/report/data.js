// The results, unpacked: each with its engine, its cause and its change.

import { pageData } from '../shared/dom.js';

/** @type {import('./types').Report} */
export const report = pageData();

/** @type {import('./types').Verdict[]} */
export const VERDICTS = ['pass', 'fail', 'known', 'unsupported', 'inconclusive', 'error'];

/** @type {import('./types').Verdict[]} */
export const WORST_FIRST = ['fail', 'error', 'known', 'inconclusive', 'unsupported', 'pass'];

/** @type {import('./types').Basis[]} */
export const BASES = ['standard', 'documented', 'internal'];

export const allRows = unpackRows();

/** @returns {import('./types').Row[]} */
function unpackRows() {
  const causesByCase = Map.groupBy(report.causes.flatMap((cause) => cause.cases.map((id) => ({ id, cause }))), ({ id }) => id);
  const changesByCase = Map.groupBy((report.changes ?? []).filter(({ after }) => after), (change) => change.case);
  return report.cases.map((row) => ({
    ...row,
    results: row.results.map(([engineNumber, host, detailNumber]) => {
      const [engine, detail] = [report.engines[engineNumber], report.details[detailNumber]];
      const causes = isFailure(detail) ? causesByCase.get(row.id) : [];
      return {
        ...detail,
        engine,
        host,
        cause: causes?.find(({ cause }) => cause.engine === engine.id)?.cause,
        change: changesByCase.get(row.id)?.find((change) => change.engine === engine.id && change.host === host),
      };
    }),
  }));
}

/** @param {import('./types').Detail} detail */
export function isFailure({ verdict }) {
  return verdict === 'fail' || verdict === 'known';
}

/** @param {import('./types').Detail} detail */
export function isPass({ verdict }) {
  return verdict === 'pass';
}

/**
 * What stands for a cause in the address. One that no baseline names goes by its first case.
 * @param {import('./types').Cause} cause
 */
export function causeId({ engine, name, cases }) {
  return `${engine}/${name ?? cases[0]}`;
}
