// Starts the lab: the lesson and hosts in the address, and the keys.

import { addressPart, amendAddress } from '../shared/address.js';
import { byId, fill, h, isSpokenFor } from '../shared/dom.js';
import { prose } from '../shared/text.js';
import { offerThemes } from '../shared/theme.js';
import { hostName, lab } from './data.js';
import { Pane } from './pane.js';

/** @type {Record<string, ((pane: Pane) => void) | undefined>} */
const KEYS = {
  arrowleft: ({ transport }) => transport.seek(transport.at - 1),
  arrowright: ({ transport }) => transport.seek(transport.at + 1),
  home: ({ transport }) => transport.seek(0),
  end: ({ transport }) => transport.seek(transport.last),
  ' ': ({ transport }) => transport.togglePlay(),
  p: ({ transport }) => transport.togglePlay(),
  d: (pane) => pane.seekNextDecision(),
  l: (pane) => pane.watchNextLog(),
};

/** @type {Pane[]} */
let panes = [];

/** @param {import('./types').Lesson} lesson */
function linkTo(lesson) {
  return `#${new URLSearchParams({ lesson: lesson.id })}`;
}

function showLesson() {
  const lesson = lab.lessons.find(({ id }) => id === addressPart('lesson')) ?? lab.lessons[0];
  const following = lab.lessons[lab.lessons.indexOf(lesson) + 1];
  fill(byId('tour'), lab.lessons.length > 1 && lab.lessons.map((stop, index) =>
    h('a', { href: linkTo(stop), 'aria-current': stop === lesson && 'page' }, h('b', {}, index + 1), stop.id.replaceAll('-', ' '))));
  byId('tour').querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  fill(byId('title'), prose(lesson.title || lesson.id));
  fill(byId('notes'), prose(lesson.notes ?? ''));
  fill(byId('onward'), following && ['Next: ', following.title.replaceAll('`', ''), ' →']);
  byId('onward').hidden = !following;
  if (following) byId('onward').setAttribute('href', linkTo(following));

  for (const { transport } of panes) transport.pause();
  panes = lesson.hosts.map((host) => new Pane(lesson, host));
  fill(byId('panes'), panes.map(({ element }) => element));
  offerHosts(lesson.hosts.map(({ host }) => host));
}

/** @param {string[]} hosts */
function offerHosts(hosts) {
  const choices = ['', ...hosts];
  const buttons = choices.map((host) => h('button', { type: 'button', onclick: () => choose(host) }, host ? hostName(host) : 'Side by side'));
  /** @param {string} chosen */
  const choose = (chosen) => {
    if (chosen !== addressPart('host')) amendAddress({ host: chosen });
    buttons.forEach((button, index) => button.setAttribute('aria-pressed', String(choices[index] === chosen)));
    panes.forEach(({ element }, index) => (element.hidden = chosen !== '' && chosen !== hosts[index]));
  };
  fill(byId('hosts'), buttons).hidden = hosts.length < 2;
  choose(hosts.includes(addressPart('host')) ? addressPart('host') : '');
}

// A key goes to the pane that has the focus, or else to every pane.
addEventListener('keydown', (event) => {
  const act = KEYS[event.key.toLowerCase()];
  const pressesButton = event.key === ' ' && event.target instanceof HTMLButtonElement;
  if (!act || pressesButton || isSpokenFor(event)) return;
  event.preventDefault();
  const live = panes.filter(({ element, log }) => !element.hidden && log >= 0);
  const focused = live.filter(({ element }) => element.contains(document.activeElement));
  (focused.length ? focused : live).forEach(act);
});
addEventListener('hashchange', () => {
  showLesson();
  byId('title').focus({ preventScroll: true });
  scrollTo(0, 0);
});

offerThemes();
showLesson();
