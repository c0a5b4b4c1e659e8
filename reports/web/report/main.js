// Starts the report, and keeps it in step with the address and the browser's history.
//
// Choosing a filter or opening a case adds an entry to the history, and closing the case goes back
// over its entry. So Back always leads to the view before, and to the reader's place in it.

import { addressPart, amendAddress, pushAddress } from '../shared/address.js';
import { byId, isSpokenFor } from '../shared/dom.js';
import { offerThemes } from '../shared/theme.js';
import { showCauses, showChosenCause } from './causes.js';
import { fitColumns } from './columns.js';
import { report } from './data.js';
import { chosenFilters, inView, matchingCases, nothingBut } from './filters.js';
import { clickedLink } from './links.js';
import { Matrix } from './matrix.js';
import { showOpening } from './opening.js';
import { historyEntry, holdingStill, jumpTo, noteInHistory, placeOf, returnTo } from './place.js';
import { showScores } from './scores.js';
import { Sheet } from './sheet.js';
import { Toolbar } from './toolbar.js';

const matrix = new Matrix();
const toolbar = new Toolbar(chooseFilter);
const sheet = new Sheet(turnToNeighbour, closeCase);

/** The filters that the page shows, as text. */
let shownFilters = '';
let showsCauses = false;
/** The browser goes back a moment after it is asked to, and must not be asked twice. */
let isGoingBack = false;

function followAddress() {
  const filters = chosenFilters();
  if (JSON.stringify(filters) !== shownFilters) {
    shownFilters = JSON.stringify(filters);
    const matches = matchingCases({ ...filters, show: '' });
    toolbar.show(filters, matches);
    showsCauses = showCauses(filters);
    showChosenCause(filters.cause);
    matrix.show(inView(matches, filters.show), !filters.cause);
  }
  if (addressPart('case')) sheet.open(addressPart('case'), matrix);
  else sheet.close();
}

/**
 * Adds an entry to the history, and shows it.
 * @param {import('./types').Parts} changes to the address
 * @param {Element} control what the reader used, which gets the focus after Back
 * @param {import('./place.js').Entry['madeBy']} [madeBy]
 */
function goTo(changes, control, madeBy) {
  noteInHistory({ place: placeOf(control, matrix.rowsShown) });
  pushAddress(changes);
  noteInHistory({ madeBy });
  followAddress();
}

/**
 * @param {string} part
 * @param {string} value
 * @param {HTMLElement} control
 */
function chooseFilter(part, value, control) {
  holdingStill(control, () => {
    // However many keys a search takes, it is one step of the history.
    if (part === 'q' && historyEntry().madeBy === 'search') {
      amendAddress({ q: value });
      followAddress();
    } else {
      goTo({ [part]: value }, control, part === 'q' ? 'search' : undefined);
    }
  });
}

/** @param {number} offset */
function turnToNeighbour(offset) {
  const index = matrix.indexOf(sheet.row);
  const neighbour = index < 0 ? undefined : matrix.matches[index + offset];
  if (!neighbour || isGoingBack) return;
  amendAddress({ case: neighbour.row.id });
  followAddress();
}

function closeCase() {
  if (isGoingBack) return;
  if (historyEntry().madeBy === 'case') {
    isGoingBack = true;
    history.back();
  } else {
    amendAddress({ case: '' });
    arrive();
  }
}

/** Shows an address that the page did not just make: on loading, after Back, or after a case is closed. */
function arrive() {
  isGoingBack = false;
  const wasOpen = sheet.row;
  followAddress();
  const { place } = historyEntry();
  if (place) {
    matrix.showAtLeast(place.rowsShown);
    returnTo(place);
  } else if (location.hash.length > 1 && !sheet.isOpen) {
    jumpTo(sectionAskedFor());
  } else if (!sheet.isOpen) {
    scrollTo(0, 0);
  }
  const isOnItsLink = document.activeElement?.getAttribute('data-case') === wasOpen?.id;
  if (wasOpen && !sheet.isOpen && !isOnItsLink) matrix.focus(wasOpen);
}

/** An address that asks only for the failures of an engine or a basis is best answered by their causes. */
function sectionAskedFor() {
  const { engine, basis, show, ...others } = chosenFilters();
  const asksForCauses = (show ? show === 'failures' : engine || basis) && !Object.values(others).some(Boolean);
  return asksForCauses && showsCauses ? 'causes' : 'cases';
}

addEventListener('click', (event) => {
  const link = clickedLink(event);
  if (!link) return;
  event.preventDefault();
  if (link.dataset.section) {
    goTo(nothingBut(Object.fromEntries(new URLSearchParams(link.hash.slice(1)))), link);
    jumpTo(link.dataset.section);
  } else {
    goTo({ case: link.dataset.case ?? '' }, link, 'case');
  }
});
addEventListener('keydown', (event) => {
  if (event.key !== '/' || sheet.isOpen || isSpokenFor(event)) return;
  event.preventDefault();
  byId('search').focus();
});
addEventListener('popstate', arrive);
for (const button of document.querySelectorAll('[data-jump]')) {
  button.addEventListener('click', () => jumpTo(button.getAttribute('data-jump') ?? ''));
}
for (const element of document.querySelectorAll('#causes, [data-jump=causes]')) {
  element.toggleAttribute('hidden', report.causes.length === 0);
}

// The browser would restore the scroll position before the rows that it needs are built.
history.scrollRestoration = 'manual';
offerThemes();
fitColumns();
showOpening();
showScores();
arrive();
