// The tables that have a column for each engine.

import { h } from '../shared/dom.js';
import { report } from './data.js';

/** With more engines than this, their names stand upright, so that each column can be narrow. */
const MOST_WIDE_COLUMNS = 8;

/** In rem. They match matrix.css. */
const WIDTHS = { first: 20, wide: 5.5, narrow: 2.25, least: 46 };

/**
 * A table's head.
 * @param {string} corner
 */
export function engineColumns(corner) {
  const columns = report.engines.map(({ id, version }) => h('th', { scope: 'col', title: `${id} ${version}` }, h('span', {}, id)));
  return h('thead', {}, h('tr', {}, h('th', { scope: 'col' }, corner), columns));
}

/**
 * A cell under an engine. It knows the engine's name, which it shows when there is no room for columns.
 * @param {import('./types').Engine} engine
 * @param {import('../shared/dom.js').Attributes} attributes
 * @param {import('../shared/dom.js').Child} content `false` if the engine has nothing to show here
 */
export function engineCell(engine, attributes, content) {
  return h('td', attributes, content, content !== false && h('span', { class: 'engine-name', 'aria-hidden': 'true' }, engine.id));
}

/** Where the columns do not fit, each row lists its engines below its name, so that none is out of sight. */
export function fitColumns() {
  const isCrowded = report.engines.length > MOST_WIDE_COLUMNS;
  const needed = WIDTHS.first + report.engines.length * (isCrowded ? WIDTHS.narrow : WIDTHS.wide);
  const tooNarrow = matchMedia(`(max-width: ${Math.max(needed, WIDTHS.least)}rem)`);
  const apply = () => {
    document.body.classList.toggle('stacked', tooNarrow.matches);
    document.body.classList.toggle('crowded', isCrowded && !tooNarrow.matches);
  };
  tooNarrow.addEventListener('change', apply);
  apply();
}
