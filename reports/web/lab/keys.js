// The keys that move through a schedule.

import { isSpokenFor } from '../shared/dom.js';

/** @type {Record<string, ((pane: import('./pane.js').Pane) => void) | undefined>} */
const KEYS = {
  arrowleft: ({ transport }) => transport.seek(transport.at - 1),
  arrowright: ({ transport }) => transport.seek(transport.at + 1),
  home: ({ transport }) => transport.seek(0),
  end: ({ transport }) => transport.seek(transport.last),
  ' ': ({ transport }) => transport.togglePlay(),
  p: ({ transport }) => transport.togglePlay(),
  d: ({ transport }) => transport.seekNextDecision(),
  l: (pane) => pane.watchNextLog(),
};

/**
 * A key goes to the pane that has the focus, or else to every pane.
 * @param {import('./panes.js').Panes} panes
 */
export function listenToKeys(panes) {
  addEventListener('keydown', (event) => {
    const act = KEYS[event.key.toLowerCase()];
    const isSpace = event.key === ' ';
    const ownUse = isSpace ? '.predict, button, summary' : '.predict';
    if (!act || isSpokenFor(event) || (event.target instanceof Element && event.target.closest(ownUse))) return;
    const focused = panes.live.filter(({ element }) => element.contains(document.activeElement));
    // A reader who has yet to guess presses Space to scroll, and does not want the answer.
    const unasked = panes.live.filter(({ isPredicting, transport }) => !(isSpace && isPredicting && transport.at === 0));
    const targets = focused.length ? focused : unasked;
    if (targets.length) event.preventDefault();
    targets.forEach(act);
  });
}
