// The table of cases by engine. Rows are built a page at a time, so thousands of cases stay quick.

import { addressPart, addressWith, amendAddress } from '../shared/address.js';
import { byId, fill, h } from '../shared/dom.js';
import { counted } from '../shared/text.js';
import { VERDICTS, badge, engineColumns, mark, report } from './data.js';
import { FILTERS, matchingCases } from './filters.js';

const ROWS_PER_PAGE = 100;

/** @type {import('./types').Verdict[]} */
const WORST_FIRST = ['fail', 'error', 'known', 'inconclusive', 'unsupported', 'pass'];

export class Matrix {
  /** @type {import('./types').Row[]} The cases that match, shown or not. */
  rows = [];
  #body = h('tbody');
  #fields = {
    q: /** @type {HTMLInputElement} */ (byId('search')),
    topic: /** @type {HTMLSelectElement} */ (byId('topic')),
    engine: /** @type {HTMLSelectElement} */ (byId('engine')),
  };
  #buttons = FILTERS.map(({ id }) => h('button', { type: 'button', onclick: () => this.narrow({ show: id }) }));
  /** @type {string | undefined} */
  #query;

  constructor() {
    /** @param {string} all @param {string[]} names */
    const options = (all, names) => [h('option', { value: '' }, all), ...names.map((name) => h('option', { value: name }, name))];
    fill(this.#fields.topic, options('All topics', report.topics.map(([topic]) => topic)));
    fill(this.#fields.engine, options('All engines', report.engines.map(({ id }) => id)));
    for (const [part, field] of Object.entries(this.#fields)) {
      field.addEventListener('input', () => this.narrow({ [part]: field.value }));
    }
    fill(byId('filters'), this.#buttons);
    fill(byId('legend'), VERDICTS.map(badge));
    fill(byId('matrix'), engineColumns('Case'), this.#body);

    // Where the engines fit, only the page scrolls, which lets their names stay in view.
    const box = byId('matrix-box');
    const sizes = new ResizeObserver(() => box.classList.toggle('fits', byId('matrix').offsetWidth <= box.clientWidth));
    sizes.observe(byId('engines'));

    byId('more').addEventListener('click', () => this.#addPage()[0]?.querySelector('a')?.focus());
    const nearTheEnd = new IntersectionObserver(([entry]) => entry.isIntersecting && this.#addPage(), { rootMargin: '600px' });
    nearTheEnd.observe(byId('more'));
  }

  /** @param {Record<string, string>} parts of the address */
  narrow(parts) {
    amendAddress(parts);
    this.followAddress();
  }

  followAddress() {
    const query = addressWith({ case: '' });
    if (query === this.#query) return;
    this.#query = query;

    for (const [part, field] of Object.entries(this.#fields)) field.value = addressPart(part);
    const matches = matchingCases();
    const chosen = Math.max(0, FILTERS.findIndex(({ id }) => id === addressPart('show')));
    this.#buttons.forEach((button, index) => {
      fill(button, FILTERS[index].label, ' ', h('span', { class: 'muted' }, matches[index].length.toLocaleString('en')));
      button.setAttribute('aria-pressed', String(index === chosen));
    });
    this.rows = matches[chosen];
    fill(this.#body);
    this.#addPage();
  }

  #addPage() {
    const start = this.#body.rows.length;
    const page = this.rows.slice(start, start + ROWS_PER_PAGE).map(matrixRow);
    this.#body.append(...page);
    const shown = start + page.length;
    fill(byId('shown'), shown ? `Showing ${shown.toLocaleString('en')} of ${counted(this.rows.length, 'case')}.` : 'No case matches.');
    byId('more').hidden = shown === this.rows.length;
    return page;
  }
}

/** @param {import('./types').Row} row */
function matrixRow(row) {
  const link = h('a', { href: addressWith({ case: row.id }) }, row.title || row.id);
  const cells = report.engines.map(({ id }, engine) => {
    const own = row.results.filter(([by]) => by === engine).map(([, host, detail]) => ({ host, ...report.details[detail] }));
    const worst = WORST_FIRST.find((verdict) => own.some((result) => result.verdict === verdict));
    const hosts = own.filter((result) => result.verdict === worst).map((result) => result.host);
    return h('td', { onclick: () => link.click() }, worst && mark(worst, `${id}: ${worst} as ${hosts.join(', ')}`));
  });
  return h('tr', {}, h('th', { scope: 'row' }, link, row.title !== '' && h('small', {}, row.id)), cells);
}
