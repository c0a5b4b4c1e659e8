// The project's own words, for a page to explain where a reader first meets them.

import { h } from './dom.js';

const TERMS = {
  model: ['The ', 'model', ' is loopcheck’s own event loop. It runs a program in every order that the rules permit, to find every log that is right.'],
  host: ['A ', 'host', ' is a set of rules about order, such as those of a browser or of one version of Node.'],
  stall: ['A ', 'stall', ' is a pause of a busy machine. Timers come due during it, so it can give a log that is permitted but rare.'],
  baseline: ['A ', 'baseline', ' is a file that lists an engine’s known failures with their reasons, so that only new failures fail a run.'],
};

/**
 * A sentence or two that say what a word means.
 * @param {keyof typeof TERMS} term
 */
export function definition(term) {
  const [before, word, after] = TERMS[term];
  return h('span', { class: 'definition' }, before, h('dfn', {}, word), after);
}
