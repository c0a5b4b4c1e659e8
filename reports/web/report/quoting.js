// Sentences that quote what a program printed.

import { prose } from '../shared/text.js';
import { report } from './data.js';

/**
 * Backticks mark code in such a sentence, unless the case prints one itself: those must not vanish.
 * @param {import('./types').Row} row
 * @param {string} sentence
 */
export function quoting(row, sentence) {
  const logs = row.results.flatMap(({ expected, observed }) => [...expected, ...observed.map(([log]) => log)]);
  const printsBackticks = logs.some((log) => report.logs[log].log.some((line) => line.includes('`')));
  return printsBackticks ? [sentence] : prose(sentence);
}
