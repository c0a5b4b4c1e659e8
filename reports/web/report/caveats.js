// What makes a case's verdicts less sure than the others.

import { counted } from '../shared/text.js';

/**
 * Each has a word for the list of cases, and a sentence for the open case.
 * @param {import('./types').Row} row
 */
export function caveatsOf({ recorded, results }) {
  const caveats = [];
  if (recorded) {
    const source = `${counted(recorded.runs, 'run')} of ${recorded.engine} ${recorded.version}`;
    caveats.push({ word: 'recorded', sentence: `The expected logs were recorded from ${source}, so a rare log that is right may be missing.` });
  }
  if (results.some(({ unmodelled }) => unmodelled)) {
    caveats.push({ word: 'unmodelled', sentence: 'The model cannot run this case, so the verdicts rest on the case’s own expectation.' });
  }
  return caveats;
}
