// The dialog that holds one case.

import { byId, fill, h, isSpokenFor } from '../shared/dom.js';
import { caseDetails } from './case.js';
import { allRows } from './data.js';

export class Sheet {
  /** @type {import('./types').Row | undefined} The open case. */
  row;
  #dialog = /** @type {HTMLDialogElement} */ (byId('sheet'));
  /** @type {'sheet' | 'backdrop' | undefined} Where the latest click began, if that was since the sheet opened. */
  #pressed;

  /**
   * The sheet changes nothing by itself, since the address says what is open.
   * @param {(offset: number) => void} askToTurn
   * @param {() => void} askToClose
   */
  constructor(askToTurn, askToClose) {
    byId('previous').addEventListener('click', () => askToTurn(-1));
    byId('next').addEventListener('click', () => askToTurn(1));
    byId('close').addEventListener('click', askToClose);
    this.#dialog.addEventListener('cancel', (event) => {
      event.preventDefault();
      askToClose();
    });
    addEventListener('keydown', (event) => {
      if (!this.isOpen || isSpokenFor(event)) return;
      if (event.key === 'ArrowLeft') askToTurn(-1);
      else if (event.key === 'ArrowRight') askToTurn(1);
      else if (event.key === 'Escape') askToClose();
      else return;
      event.preventDefault();
    });
    this.#watchTheMouse(askToClose);
  }

  /** @param {() => void} askToClose */
  #watchTheMouse(askToClose) {
    /** @param {MouseEvent} event */
    const sideOf = ({ clientX }) => (clientX < this.#dialog.getBoundingClientRect().left ? 'backdrop' : 'sheet');
    this.#dialog.addEventListener('mousedown', (event) => {
      if (event.detail <= 1) this.#pressed = sideOf(event);
    });
    this.#dialog.addEventListener('click', (event) => {
      const endsTheDoubleClickThatOpenedIt = event.detail > 1 && this.#pressed === undefined;
      if (endsTheDoubleClickThatOpenedIt) {
        event.preventDefault();
        event.stopPropagation();
      } else if (event.target === this.#dialog && this.#pressed === 'backdrop' && sideOf(event) === 'backdrop') {
        askToClose();
      }
    }, { capture: true });
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /**
   * @param {string} name a case's id, or its path as the sheet shows it
   * @param {import('./matrix.js').Matrix} matrix which knows its neighbours, and which of its results are asked for
   */
  open(name, matrix) {
    this.row = allRows.find(({ id }) => id === name) ?? allRows.find(({ path }) => path === name);
    const index = matrix.indexOf(this.row);
    const losesFocus = !this.isOpen || byId('case').contains(document.activeElement);
    fill(byId('case-id'), this.row?.path || name);
    fill(byId('case'), this.row ? caseDetails(this.row, matrix.matches[index]?.kept ?? []) : h('h2', { id: 'case-title' }, 'This report has no such case.'));
    byId('previous').setAttribute('aria-disabled', String(index <= 0));
    byId('next').setAttribute('aria-disabled', String(index < 0 || index === matrix.matches.length - 1));
    if (!this.isOpen) {
      this.#pressed = undefined;
      this.#dialog.showModal();
    }
    if (losesFocus) byId('close').focus();
    this.#dialog.scrollTop = 0;
  }

  close() {
    this.row = undefined;
    this.#dialog.close();
  }
}
