// The editor of a served lab. After each change, the server explores the text again.

import { addressPart, amendAddress } from '../shared/address.js';
import { byId, fill, h } from '../shared/dom.js';
import { unpackLessons } from './data.js';
import { forgetLink } from './link.js';

const PAUSE_IN_TYPING_MS = 400;
/** So that a program which runs into a time limit does not hold up its correction. */
const MOST_UNDER_WAY = 2;

export class Editor {
  /** @type {import('./types').Lesson | null} */
  #lesson = null;
  /** Counts changes, so that an answer about an earlier text is dropped. */
  #version = 0;
  #sentVersion = 0;
  #underWay = 0;
  #timer = 0;
  #explored;
  #text = h('textarea', { 'aria-label': 'Program', spellcheck: 'false', autocapitalize: 'off', wrap: 'off', oninput: () => this.#changed() });
  #numbers = h('ol', { class: 'line-numbers', 'aria-hidden': 'true' });
  #status = h('p', { class: 'status', role: 'status' });
  #revert = h('button', { type: 'button', class: 'quiet', onclick: () => this.#startAgain() }, 'Undo all changes');

  /** @param {(lesson: import('./types').Lesson, isEdited: boolean) => void} explored */
  constructor(explored) {
    this.#explored = explored;
    fill(byId('editor'),
      h('header', {}, h('h2', { class: 'label' }, 'Edit the program'), this.#status, this.#revert),
      h('div', { class: 'code' }, this.#numbers, this.#text));
    byId('editor').hidden = false;
  }

  /** @param {import('./types').Lesson | null} lesson */
  open(lesson) {
    this.#lesson = lesson;
    this.#version++;
    byId('editor').hidden = lesson === null;
    if (lesson === null) return;
    this.#text.value = withDrafts((drafts) => drafts.getItem(this.#draftKey())) ?? lesson.source;
    this.#showBusy();
    this.#send();
  }

  get #isEdited() {
    return this.#text.value !== this.#lesson?.source.replaceAll('\r\n', '\n');
  }

  #draftKey() {
    return `${location.pathname}${this.#lesson?.id}`;
  }

  #startAgain() {
    this.#text.value = this.#lesson?.source ?? '';
    this.#text.focus();
    this.#changed();
  }

  #changed() {
    this.#version++;
    const key = this.#draftKey();
    withDrafts((drafts) => (this.#isEdited ? drafts.setItem(key, this.#text.value) : drafts.removeItem(key)));
    // The steps in the address belong to the earlier text.
    forgetLink();
    if (addressPart('log') || addressPart('step')) amendAddress({ log: '', step: '' });
    this.#showBusy();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), PAUSE_IN_TYPING_MS);
  }

  async #send() {
    if (this.#lesson === null || this.#underWay === MOST_UNDER_WAY || this.#sentVersion === this.#version) return;
    const version = this.#version;
    this.#sentVersion = version;
    this.#underWay++;
    const answer = await explore(this.#lesson.id, this.#text.value);
    this.#underWay--;
    if (version !== this.#version) {
      this.#send();
    } else if ('error' in answer) {
      this.#showStatus('refused', answer.line ? `Line ${answer.line}: ${answer.error}` : answer.error, answer.line);
    } else {
      this.#showStatus('current', 'The lab explores the program again after each change.');
      this.#explored(unpackLessons(answer)[0], this.#isEdited);
    }
  }

  #showBusy() {
    this.#revert.hidden = !this.#isEdited;
    this.#showStatus('busy', 'Exploring…');
  }

  /**
   * @param {'busy' | 'refused' | 'current'} state
   * @param {string} message
   * @param {number} [lineAtFault]
   */
  #showStatus(state, message, lineAtFault) {
    fill(this.#status, message);
    byId('editor').dataset.state = state;
    byId('panes').inert = state !== 'current';
    const lines = this.#text.value.split('\n');
    this.#text.rows = lines.length;
    fill(this.#numbers, lines.map((_, index) => h('li', { class: index + 1 === lineAtFault && 'at-fault' }, index + 1)));
  }
}

/**
 * Edits outlast a reload, unless the browser refuses to store them.
 * @template T
 * @param {(drafts: Storage) => T} use
 */
function withDrafts(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/**
 * @param {string} lesson
 * @param {string} source
 * @returns {Promise<import('./types').Pack | import('./types').Refusal>}
 */
async function explore(lesson, source) {
  try {
    const response = await fetch('explore', { method: 'POST', body: JSON.stringify({ lesson, source: source.toWellFormed() }) });
    return response.ok ? await response.json() : { error: await response.text() };
  } catch {
    return { error: 'The lab has stopped. Copy your code, and run loopcheck lab --serve again.' };
  }
}
