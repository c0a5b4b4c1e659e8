// The page that stays open. It takes jobs from loopcheck and runs each in a fresh frame.

import { watchAbsent } from './frame/absent.js';
import { watchConsole } from './frame/console.js';
import { watchEvents } from './frame/events.js';
import { watchLayout } from './frame/layout.js';
import { watchLoading } from './frame/loading.js';
import { watchMessages } from './frame/messages.js';
import { watchTimers } from './frame/timers.js';
import { makeTools } from './frame/tools.js';
import { deliverInput } from './input.js';
import { Link } from './link.js';
import { watchPaint } from './paint.js';
import { Run } from './run.js';

/** @import { FrameWindow, Job } from './types.js' */

// These functions are compiled again inside each frame. A browser reports an error to the window
// that the callback belongs to, and names that window as the source of a message.
const watchers = [watchAbsent, watchConsole, watchEvents, watchLayout, watchLoading, watchMessages, watchTimers];
const frameScript = `frameElement.install(${makeTools}, [${watchers}])`;

// Markup is written from our own script, and no microtask can run until that returns. The parser
// stops at this element, and goes on from a task of its own, as it does for a page from a server.
const parserBreak = `<script src="${URL.createObjectURL(new Blob([], { type: 'text/javascript' }))}"></script>`;

const globalsAtStart = Object.keys(window).length;

/** @type {Run | undefined} */
let current;

const link = new Link((order) => {
  if (order === 'ping') {
    link.send('alive');
    current?.review();
  } else {
    start(order.run);
  }
});

/** @param {Job} job */
async function start(job) {
  const run = (current = new Run(job, link));
  if (document.hidden !== job.hidden) {
    await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
  }
  if (job.framesRunning && !job.hidden) await keepFramesRunning(run);
  const paintWatcher = job.paint && !job.hidden ? await watchPaint(run, ...job.paint) : null;

  const frame = document.createElement('iframe');
  Object.assign(frame, { prepare: () => prepare(run, frame), enter: () => run.enter() });
  link.send('started');
  if (job.markup === null) frame.src = job.address;
  document.body.prepend(frame);
  if (job.markup !== null) write(/** @type {Document} */ (frame.contentDocument), job.markup);

  await run.over;
  current = undefined;
  frame.remove();
  paintWatcher?.remove();
  forgetStorage();
  link.send(Object.keys(window).length === globalsAtStart ? 'ready' : 'spoilt');
}

/**
 * @param {Document} page
 * @param {string} markup
 */
function write(page, markup) {
  page.open();
  page.write(markup.replace('<script>', `${parserBreak}<script>`));
  page.close();
}

/**
 * Called by the first script of the program's page.
 * @param {Run} run
 * @param {HTMLIFrameElement} frame
 */
function prepare(run, frame) {
  const view = (run.view = /** @type {FrameWindow} */ (frame.contentWindow));
  /** @param {string} text */
  const evaluate = (text) => view.document.head.append(Object.assign(view.document.createElement('script'), { text }));
  /**
   * @param {typeof makeTools} makeFrameTools
   * @param {typeof watchers} frameWatchers
   */
  const install = (makeFrameTools, frameWatchers) => {
    const tools = makeFrameTools(run);
    deliverInput(run, frame, tools);
    for (const watch of frameWatchers) watch(run, tools);
  };
  Object.assign(frame, { install });
  evaluate(frameScript);
  if (run.job.preload !== null) evaluate(run.job.preload);
  view.document.head.replaceChildren();
  // Our own pending layout must not be counted as the program's.
  if (run.job.layout) frame.getBoundingClientRect();
  view.focus();
}

/**
 * Requests frames until the run is over, and resolves at a random point between two of them.
 * @param {Run} run
 */
async function keepFramesRunning(run) {
  const request = () => run.isOver || requestAnimationFrame(request);
  request();
  await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve, Math.random() * 17));
}

function forgetStorage() {
  localStorage.clear();
  sessionStorage.clear();
  for (const cookie of document.cookie.split('; ').filter(Boolean)) {
    const expired = `${cookie.split('=')[0]}=; max-age=0`;
    document.cookie = expired;
    document.cookie = `${expired}; path=/`;
  }
}
