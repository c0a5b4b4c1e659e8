// A program's text, and what surrounds it.

import { h } from './dom.js';

// Only colours: a token that this misreads is still shown as it was typed.
const TOKENS = /(?<comment>\/\/.*)|(?<string>(['"`])(?:\\.|(?!\3)[^\\])*\3)|(?<keyword>(?<![.\w$])(?:async|await|catch|class|const|else|export|finally|for|from|function|if|import|let|new|of|return|throw|try|var|while|yield)\b)/g;
const LONGEST_COLOURED_LINE = 400;
const CODE_FILE = /\.([cm]?[jt]s|json|html)$/;

/**
 * Numbered lines.
 * @param {string} source
 * @param {string} name
 * @param {boolean} isCode whether to colour it as JavaScript
 */
export function listing(source, name, isCode = true) {
  const lines = source.trimEnd().split(/\r?\n/).map((line) => h('li', {}, isCode ? coloured(line) : line));
  return h('ol', { class: 'listing', tabindex: 0, 'aria-label': name }, lines);
}

/** @param {string} line */
function coloured(line) {
  if (line.length > LONGEST_COLOURED_LINE) return [line];
  const parts = [];
  let done = 0;
  for (const { 0: token, index, groups = {} } of line.matchAll(TOKENS)) {
    parts.push(line.slice(done, index), h('span', { class: Object.keys(groups).find((kind) => groups[kind]) }, token));
    done = index + token.length;
  }
  return [...parts, line.slice(done)];
}

/**
 * The page's body, the user's actions and the other files.
 * @param {import('./types').Case} program
 */
export function attachments({ html, input = [], hidden, files = {} }) {
  /** @param {string | Node} title @param {Node} body */
  const attachment = (title, body) => h('div', { class: 'attachment' }, h('h4', { class: 'label' }, title), body);
  const actions = input.map((action, index) => [
    index > 0 && ', then ',
    'click' in action ? 'clicks ' : 'presses ',
    h('code', {}, 'click' in action ? action.click : action.key),
  ]);
  return [
    html ? attachment('The page’s body', listing(html, 'The page’s body')) : null,
    actions.length > 0 && attachment('Input', h('p', {}, 'The user ', actions, '.')),
    hidden && attachment('Visibility', h('p', {}, 'The page is hidden throughout.')),
    ...Object.entries(files).map(([name, text]) => attachment(h('span', { class: 'file-name' }, name), listing(text, name, CODE_FILE.test(name)))),
  ];
}
