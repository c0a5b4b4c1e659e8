// The table of cases by engine. Rows are built a page at a time, so thousands of cases stay quick.

import { byId, fill, h } from '../shared/dom.js';
import { counted, prose } from '../shared/text.js';
import { caveatsOf } from './caveats.js';
import { engineCell, engineColumns } from './columns.js';
import { WORST_FIRST, report } from './data.js';
import { caseLink } from './links.js';
import { groupBy } from './lists.js';
import { changeTag, mark, tag } from './marks.js';

const ROWS_PER_PAGE = 100;
const MOST_REMARKS_IN_A_ROW = 2;

export class Matrix {
  /** @type {import('./types').Match[]} The cases that match, shown or not. */
  matches = [];
  #body = h('tbody');
  #namesCauses = false;

  constructor() {
    fill(byId('matrix'), engineColumns('Case'), this.#body);
    byId('more').addEventListener('click', () => this.focus(this.matches[this.rowsShown].row));
    /** @type {IntersectionObserverCallback} */
    const addPageIfNear = ([entry]) => {
      if (entry.isIntersecting) this.showAtLeast(this.rowsShown + 1);
    };
    new IntersectionObserver(addPageIfNear, { rootMargin: '600px' }).observe(byId('more'));
  }

  get rowsShown() {
    return this.#body.rows.length;
  }

  /**
   * @param {import('./types').Match[]} matches
   * @param {boolean} namesCauses whether each row says what causes its failures
   */
  show(matches, namesCauses) {
    this.matches = matches;
    this.#namesCauses = namesCauses;
    fill(this.#body);
    this.showAtLeast(1);
  }

  /** @param {number} rows */
  showAtLeast(rows) {
    const added = this.matches.slice(this.rowsShown, Math.ceil(rows / ROWS_PER_PAGE) * ROWS_PER_PAGE);
    this.#body.append(...added.map((match) => matrixRow(match, this.#namesCauses)));
    const shown = this.rowsShown;
    fill(byId('shown'), shown ? `Showing ${shown.toLocaleString('en')} of ${counted(this.matches.length, 'case')}.` : 'No case matches.');
    byId('more').hidden = shown === this.matches.length;
  }

  /**
   * Its place in the list, or -1.
   * @param {import('./types').Row | undefined} row
   */
  indexOf(row) {
    return this.matches.findIndex((match) => match.row === row);
  }

  /**
   * Moves the focus to a case's row, if it is listed.
   * @param {import('./types').Row} row
   */
  focus(row) {
    const index = this.indexOf(row);
    if (index < 0) return;
    this.showAtLeast(index + 1);
    this.#body.rows[index].querySelector('a')?.focus({ preventScroll: true });
    this.#body.rows[index].scrollIntoView({ block: 'nearest' });
  }
}

/**
 * @param {import('./types').Match} match
 * @param {boolean} namesCauses
 */
function matrixRow({ row, kept }, namesCauses) {
  const link = caseLink(row.id, prose(row.title || row.id));
  const changes = groupBy(kept.flatMap(({ change }) => change ?? []), ({ engine, kind }) => `${engine} ${kind}`);
  const tags = [...changes.map(([change]) => changeTag(change)), ...caveatsOf(row).map(({ word }) => tag(word))];
  const causes = groupBy(kept.flatMap(({ cause }) => (namesCauses && cause) || []), ({ title }) => title);
  const remarks = causes.slice(0, MOST_REMARKS_IN_A_ROW).map((alike) =>
    h('p', { class: 'remark' }, [...new Set(alike.map(({ engine }) => engine))].join(', '), ': ', prose(alike[0].title)));

  const cells = report.engines.map((engine) => {
    const own = row.results.filter((result) => result.engine === engine);
    const worst = WORST_FIRST.find((verdict) => own.some((result) => result.verdict === verdict));
    const hosts = own.filter((result) => result.verdict === worst).map((result) => result.host);
    const change = own.find((result) => result.change)?.change;
    const content = worst !== undefined && mark(worst, `${engine.id}: ${worst} as ${hosts.join(', ')}`);
    return engineCell(engine, { 'data-verdict': worst, 'data-change': change?.kind, onclick: () => link.click() }, content);
  });
  return h('tr', {},
    h('th', { scope: 'row' }, link, row.title !== '' && h('small', {}, row.id), tags, remarks),
    cells);
}
