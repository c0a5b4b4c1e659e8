// Words that several parts of the lab use.

import { h } from '../shared/dom.js';

export const MOST_NAMED = 3;

/**
 * A line that the program prints, exactly as it is.
 * @param {string} line
 * @param {import('../shared/dom.js').Attributes} [attributes]
 */
export function printedLine(line, attributes = {}) {
  return h('code', attributes, line.trim() === '' ? h('em', { class: 'muted' }, 'empty line') : line);
}

/**
 * The first few labels.
 * @param {string[]} labels
 */
export function inBrief(labels) {
  return labels.slice(0, MOST_NAMED).join('; ') + (labels.length > MOST_NAMED ? '; and more' : '');
}

/**
 * A button that looks like a link.
 * @param {string} label
 * @param {() => void} onclick
 */
export function linkButton(label, onclick) {
  return h('button', { type: 'button', class: 'link', onclick }, label);
}
