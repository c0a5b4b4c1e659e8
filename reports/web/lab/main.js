// Starts the lab, and shows the lesson that the address names.

import { addressPart, addressWith } from '../shared/address.js';
import { byId, fill, h } from '../shared/dom.js';
import { definition } from '../shared/terms.js';
import { prose } from '../shared/text.js';
import { offerThemes } from '../shared/theme.js';
import { isNode, lab, unpackLessons } from './data.js';
import { Editor } from './editor.js';
import { listenToKeys } from './keys.js';
import { forgetLink } from './link.js';
import { Panes } from './panes.js';

const lessons = unpackLessons(lab);
const panes = new Panes(showTour);
const editor = lab.has_editor ? new Editor(showPanes) : null;

function currentLesson() {
  const wanted = addressPart('lesson');
  return wanted === '' ? lessons[0] : lessons.find(({ id }) => id === wanted);
}

/** The host stays chosen from one lesson to the next. @param {import('./types').Lesson} lesson */
function linkTo(lesson) {
  return addressWith({ lesson: lesson.id, log: '', step: '' });
}

/** The reader's own code comes before the lessons, and has no number. @param {import('./types').Lesson} lesson */
function numberOf(lesson) {
  return lessons.indexOf(lesson) + (editor ? 0 : 1);
}

function showTour() {
  const current = currentLesson();
  const following = current && lessons[lessons.indexOf(current) + 1];
  fill(byId('tour'), lessons.length > 1 && lessons.map((lesson) =>
    h('a', { href: linkTo(lesson), 'aria-current': lesson === current && 'page' },
      numberOf(lesson) > 0 && h('b', {}, numberOf(lesson)), lesson.id.replaceAll('-', ' '))));
  fill(byId('onward'), following && h('a', { href: linkTo(following) }, 'Next: ', following.title.replaceAll('`', ''), ' →'));
}

/** @param {import('../shared/dom.js').Leaf[][]} faults */
function showFaults(faults) {
  fill(byId('faults'), faults.map((fault) => h('p', { class: 'notice' }, fault)));
}

/**
 * @param {import('./types').Lesson} lesson
 * @param {boolean} [isEdited]
 */
function showPanes(lesson, isEdited = false) {
  const isOfTheTour = lessons.length > 1 && !(editor && lesson.id === lessons[0].id);
  const faults = panes.show(lesson, isOfTheTour && !isEdited);
  const wanted = addressPart('host');
  const hosts = [lesson, ...lessons].flatMap((each) => each.hosts.map(({ host }) => host));
  const isKnown = hosts.some((host) => host === wanted || (isNode(host) && isNode(wanted)));
  if (wanted !== '' && !isKnown && !editor) faults.unshift(`This page has no host called “${wanted}”.`);
  showFaults(faults.map((fault) => [fault]));
}

function showLesson() {
  const lesson = currentLesson();
  showTour();
  byId('tour').querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  fill(byId('title'), lesson ? prose(lesson.title || lesson.id) : 'No such lesson');
  fill(byId('notes'), prose(lesson?.notes ?? ''));
  showFaults([]);
  panes.clear();
  editor?.open(lesson ?? null);
  if (!lesson) {
    const start = h('a', { href: linkTo(lessons[0]) }, prose(lessons[0].title || lessons[0].id));
    showFaults([[`This page has no lesson called “${addressPart('lesson')}”. It starts with `, start, '.']]);
  } else if (!editor) {
    showPanes(lesson);
  }
}

addEventListener('hashchange', () => {
  forgetLink();
  showLesson();
  byId('title').focus({ preventScroll: true });
  scrollTo(0, 0);
});

fill(byId('terms'), definition('model'), ' ', definition('host'), ' ', definition('stall'));
byId('own-code').hidden = lab.has_editor;
offerThemes();
listenToKeys(panes);
showLesson();
