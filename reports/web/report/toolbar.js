// The controls that set filters: those above the cases, and the two above the causes.

import { byId, fill, h } from '../shared/dom.js';
import { FACETS, VIEWS, inView, unknownFilters } from './filters.js';
import { filterLink } from './links.js';

export class Toolbar {
  /** @type {{ part: string, field: HTMLInputElement | HTMLSelectElement }[]} */
  #fields = [{ part: 'q', field: /** @type {HTMLInputElement} */ (byId('search')) }];
  /** @type {HTMLButtonElement[]} */
  #buttons;

  /** @param {(part: string, value: string, control: HTMLElement) => void} choose */
  constructor(choose) {
    const offered = FACETS.filter(({ options }) => options.length > 0);
    const ofCauses = offered.filter(({ part }) => part === 'engine' || part === 'basis');
    fill(byId('facets'), offered.map((facet) => this.#select(facet, facet.part)));
    fill(byId('cause-facets'), ofCauses.map((facet) => this.#select(facet, `cause-${facet.part}`)));
    for (const { part, field } of this.#fields) field.addEventListener('input', () => choose(part, field.value, field));

    this.#buttons = VIEWS.map(({ id }) => {
      const button = h('button', { type: 'button', id: `show-${id || 'all'}`, onclick: () => choose('show', id, button) });
      return button;
    });
    fill(byId('views'), this.#buttons);
  }

  /**
   * @param {import('./filters.js').Facet} facet
   * @param {string} id
   */
  #select({ part, all, options }, id) {
    const field = h('select', { id, 'aria-label': `Filter by ${part}` },
      h('option', { value: '' }, all),
      options.map(([value, label]) => h('option', { value }, label)));
    this.#fields.push({ part, field });
    return field;
  }

  /**
   * @param {import('./types').Parts} filters
   * @param {import('./types').Match[]} matches of every filter but `show`
   */
  show(filters, matches) {
    for (const { part, field } of this.#fields) {
      if (field.value !== filters[part]) field.value = filters[part];
      field.classList.toggle('chosen', filters[part] !== '');
    }
    VIEWS.forEach(({ id, label }, index) => {
      const count = inView(matches, id).length.toLocaleString('en');
      fill(this.#buttons[index], label, ' ', h('span', { class: 'muted' }, count));
      this.#buttons[index].setAttribute('aria-pressed', String(id === filters.show));
    });
    fill(byId('clear'), Object.values(filters).some(Boolean) && filterLink('cases', {}, 'Clear the filters'));
    fill(byId('unknown'), unknownFilters(filters).map((sentence) => h('p', { class: 'notice' }, sentence)));
  }
}
