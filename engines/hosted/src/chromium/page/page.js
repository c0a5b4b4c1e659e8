// Opens a page in a fresh frame, with every source of tasks held.

import { holdAnimations } from './animations.js';
import { holdAutofocus } from './autofocus.js';
import { Elements } from './elements.js';
import { Errors } from './errors.js';
import { holdFetch } from './fetch.js';
import { awaitFocusFixup } from './focus.js';
import { holdFrameCallbacks, holdFrames, watchPaint } from './frames.js';
import { guard } from './guards.js';
import { Imports } from './imports.js';
import { holdInput } from './input.js';
import { noticeInterests } from './interests.js';
import { holdIntersectionObservers } from './intersection.js';
import { Listeners } from './listeners.js';
import { holdMessages } from './messages.js';
import { Mutations } from './mutations.js';
import { aroundGetter } from './natives.js';
import { holdDialogs, takeLog } from './output.js';
import { Parser } from './parser.js';
import { holdQueuedEvents } from './queued-events.js';
import { Readiness } from './readiness.js';
import { holdChance, holdClocks } from './readings.js';
import { holdRejections } from './rejections.js';
import { watchRequests } from './requests.js';
import { holdResizeObservers } from './resize.js';
import { Resources } from './resources.js';
import { holdScheduler } from './scheduler.js';
import { ScriptFiles } from './script-files.js';
import { Scripts } from './scripts.js';
import { Signals } from './signals.js';
import { holdTimers } from './timers.js';
import { holdXhr } from './xhr.js';

/** @import { Run } from './run.js' */
/** @import { Command, Page } from './types.js' */

/**
 * Gives what carries out the loop's commands.
 * @param {Run} run
 * @returns {(command: Command) => unknown}
 */
export function openPage(run) {
  const { view, document, setup } = run;
  // Opening a document removes its window's listeners, so it comes first.
  document.open();
  view.history.replaceState(null, '', setup.address);
  view.focus();
  // As in a page of its own.
  view.parent = view;
  Object.assign(run.frame, { enter() {} });
  if (setup.hidden) hide(run);

  // The order is that of the reviews: files arrive before `load` can, and input waits for everything.
  const listeners = new Listeners(run);
  const errors = new Errors(run, listeners);
  const mutations = new Mutations(run);
  const elements = new Elements(run);
  const readiness = new Readiness(run, listeners);
  const files = new ScriptFiles(run, mutations, elements);
  const scripts = new Scripts(run, readiness, files, elements);
  new Imports(run, files).install();
  const resources = new Resources(run, listeners, readiness, elements);
  run.reviews.push(() => readiness.loadWhenReady());
  const signals = new Signals(run, listeners);
  /** @type {Page} */
  const page = { run, listeners, errors, mutations, elements, readiness, scripts, resources, signals, mayHaveFrameEvents: false, awaitsAutofocus: false };

  watchRequests(run, {
    'script-src-elem': (request) => scripts.take(request),
    'style-src-elem': ({ address }) => resources.takeSheet(address),
  });
  for (const hold of [awaitFocusFixup, noticeInterests, holdRejections, holdTimers, holdScheduler, holdMessages, holdFetch, holdXhr, guard]) hold(page);
  for (const hold of [holdClocks, holdChance, holdDialogs, takeLog]) hold(run);
  const steps = [holdAutofocus, holdQueuedEvents, holdAnimations, holdFrameCallbacks, holdResizeObservers, holdIntersectionObservers, watchPaint];
  const updateTheRendering = holdFrames(page, steps.map((hold) => hold(page)));
  holdInput(page);
  const parser = new Parser(page);

  return (command) => {
    if (command === 'Open') return parser.parse();
    if (command === 'UpdateTheRendering') return parser.whilePaused(updateTheRendering);
    if ('IdleTimeout' in command) return parser.whilePaused(() => run.runJob(command.IdleTimeout, true));
    const steps = () => run.runJob(command.Task, false);
    return parser.isOwnJob(command.Task) ? steps() : parser.whilePaused(steps);
  };
}

/** The loop gives a hidden page no frames. The real one stays visible, so that it is not slowed down. @param {Run} run */
function hide({ view }) {
  aroundGetter(view.Document.prototype, 'hidden', () => true);
  aroundGetter(view.Document.prototype, 'visibilityState', () => 'hidden');
}
