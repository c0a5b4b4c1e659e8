// Words that both pages use.

import { h } from './dom.js';

/**
 * Text in which pairs of backticks mark code.
 * @param {string} text
 */
export function prose(text) {
  const parts = text.split('`');
  return parts.length % 2 ? parts.map((part, index) => (index % 2 ? h('code', {}, part) : part)) : [text];
}

/**
 * {@link prose} in which web addresses are links. It is for what authors write, not for what programs print.
 * @param {string} text
 */
export function linkedProse(text) {
  // Punctuation at the end belongs to the sentence.
  const address = /(https?:\/\/[^\s<>]*[^\s<>.,;:!?)'"’”])/;
  /** @type {(words: string) => (Node | string)[]} */
  const linked = (words) => words.split(address).map((part, index) => (index % 2 ? outsideLink(part, part) : part));
  return prose(text).map((part) => (typeof part === 'string' ? linked(part) : [part])).flat();
}

/**
 * @param {string} href
 * @param {string} words
 */
function outsideLink(href, words) {
  return h('a', { href, target: '_blank', rel: 'noreferrer' }, words);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

/**
 * A log's name: A to Z, and then its number.
 * @param {number} index
 */
export function letter(index) {
  return 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[index] ?? String(index + 1);
}

/**
 * How a run ends, or nothing if it just runs out of work.
 * @param {import('./types').Ending} ending
 */
export function endNote({ end, code }) {
  const notes = {
    idle: null,
    exit: `exits with code ${code}`,
    starved: 'starved: stopped at a limit, in microtasks',
    hung: 'hung: stopped at a limit, in one callback',
    endless: 'endless: stopped at a limit, with tasks still coming',
  };
  return notes[end];
}

/**
 * A rule's name and words, with a link to its source.
 * @param {string} id
 * @param {import('./types').RuleText} rule
 */
export function ruleNote(id, rule) {
  const source = outsideLink(rule.url, rule.source);
  return h('p', { class: 'rule' }, h('span', { class: 'rule-id' }, id), ' ', prose(rule.text), ' ', source);
}
