// Starts the report, and keeps it in step with the address.

import { addressPart, amendAddress } from '../shared/address.js';
import { byId, fill, h, isSpokenFor } from '../shared/dom.js';
import { offerThemes } from '../shared/theme.js';
import { caseDetails } from './case.js';
import { report } from './data.js';
import { Matrix } from './matrix.js';
import { showScores } from './scores.js';

const sheet = /** @type {HTMLDialogElement} */ (byId('sheet'));
const matrix = new Matrix();

/** @param {string} section */
function jumpTo(section) {
  byId(section).focus({ preventScroll: true });
  byId(section).scrollIntoView();
}

/** @param {number} offset */
function neighbour(offset) {
  const open = addressPart('case');
  const index = matrix.rows.findIndex(({ id }) => id === open);
  return index < 0 ? undefined : matrix.rows[index + offset];
}

/** @param {string | undefined} id an empty one closes the sheet */
function turnTo(id) {
  if (id === undefined) return;
  amendAddress({ case: id });
  followAddress();
}

function followAddress() {
  matrix.followAddress();
  const id = addressPart('case');
  if (!id) return sheet.close();
  const row = report.cases.find((candidate) => candidate.id === id);
  fill(byId('case-id'), row?.path || id);
  fill(byId('case'), row ? caseDetails(row) : h('h2', { id: 'case-title' }, 'This report has no such case.'));
  byId('previous').setAttribute('aria-disabled', String(!neighbour(-1)));
  byId('next').setAttribute('aria-disabled', String(!neighbour(1)));
  if (!sheet.open) {
    sheet.showModal();
    byId('close').focus();
  }
  sheet.scrollTop = 0;
}

byId('previous').addEventListener('click', () => turnTo(neighbour(-1)?.id));
byId('next').addEventListener('click', () => turnTo(neighbour(1)?.id));
byId('close').addEventListener('click', () => turnTo(''));
sheet.addEventListener('cancel', () => turnTo(''));
sheet.addEventListener('click', (event) => event.target === sheet && turnTo(''));
for (const button of document.querySelectorAll('[data-jump]')) {
  button.addEventListener('click', () => jumpTo(button.getAttribute('data-jump') ?? ''));
}

addEventListener('keydown', (event) => {
  if (isSpokenFor(event)) return;
  if (sheet.open && event.key === 'ArrowLeft') turnTo(neighbour(-1)?.id);
  else if (sheet.open && event.key === 'ArrowRight') turnTo(neighbour(1)?.id);
  else if (!sheet.open && event.key === '/') byId('search').focus();
  else return;
  event.preventDefault();
});
addEventListener('hashchange', followAddress);

offerThemes();
showScores((filters) => {
  matrix.narrow({ q: '', topic: '', engine: '', show: '', ...filters });
  jumpTo('cases');
});
followAddress();
if (location.hash.length > 1 && !sheet.open) jumpTo('cases');
