// Cuts a page into the pieces that the parser is given. The browser does all the parsing: a cut is
// only a place at which the network could have paused.

/** @import { Setup } from './types.js' */

/**
 * The markup up to where a script may end.
 * @typedef {object} Piece
 * @property {string[]} slices Each is at most one tag.
 * @property {string} endTag It is empty in the last piece.
 * @property {number} line That of the end tag, in the program's file.
 * @property {number} nodes About how many it has.
 * @property {boolean} hasContent Whether it has more than a script and white space.
 * @property {HTMLScriptElement | null} script A copy of the one that it ends with, which never runs.
 * @property {{ from: string, to: string }} [edited] That script's text as it is run, once that is known.
 */

/** The same page is run again and again. @type {{ markup: string, pieces: Piece[] } | undefined} */
let last;

/** @param {Setup} setup */
export function piecesOf({ markup, isPage }) {
  if (last?.markup !== markup) last = { markup, pieces: cut(markup.replace(/\r\n?/g, '\n'), isPage) };
  return last.pieces;
}

/**
 * @param {string} markup
 * @param {boolean} isPage
 * @returns {Piece[]}
 */
function cut(markup, isPage) {
  const parts = markup.split(/(<\/script(?:[\s/][^>]*)?>)/i);
  const pieces = [];
  let line = 1;
  for (let at = 0; at < parts.length; at += 2) {
    const [text, endTag = ''] = parts.slice(at, at + 2);
    line += linesIn(text);
    const template = Object.assign(document.createElement('template'), { innerHTML: text + endTag });
    const nodes = nodesIn(template.content);
    const hasContent = nodes.some((node) => (node instanceof Text ? node.data.trim() !== '' : !(node instanceof HTMLScriptElement)));
    const script = [...template.content.querySelectorAll('script')].at(-1) ?? null;
    pieces.push({ slices: text.split(/(?<=>)|(?=<)/).filter(Boolean), endTag, line: isPage ? line : 0, nodes: nodes.length, hasContent, script });
    line += linesIn(endTag);
  }
  return pieces;
}

/**
 * @param {Node} parent
 * @returns {Node[]}
 */
function nodesIn(parent) {
  return parent instanceof HTMLScriptElement ? [] : [...parent.childNodes].flatMap((node) => [node, ...nodesIn(node)]);
}

/** How many line breaks a text has. @param {string} text */
export function linesIn(text) {
  return text.split('\n').length - 1;
}
