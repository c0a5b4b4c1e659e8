// The page that stays open. It takes jobs from loopcheck and runs each in a fresh frame.

import { watchAbsent } from './frame/absent.js';
import { watchConsole } from './frame/console.js';
import { watchDialogs } from './frame/dialogs.js';
import { watchEvents } from './frame/events.js';
import { watchLayout } from './frame/layout.js';
import { watchLoading } from './frame/loading.js';
import { watchMessages } from './frame/messages.js';
import { watchTimers } from './frame/timers.js';
import { makeTools } from './frame/tools.js';
import { watchWorkers } from './frame/workers.js';
import { deliverInput } from './input.js';
import { Link, isFirefox } from './link.js';
import { watchPaint } from './paint.js';
import { Run } from './run.js';
import { removeFrames } from './storage.js';

/** @import { FrameWindow, Job } from './types.js' */

// These functions are compiled again inside each frame. A browser reports an error to the window
// that the callback belongs to, and names that window as the source of a message.
const watchers = [
  watchAbsent, watchConsole, watchDialogs, watchEvents, watchLayout, watchLoading, watchMessages, watchTimers,
  watchWorkers,
];
// A wrapper that is not strict would turn a `this` of undefined into the window.
const frameScript = `'use strict'; frameElement.install(${makeTools}, [${watchers}])`;

/** The time between frames at 60 Hz, rounded up. */
const FRAME_MS = 17;

// A program can reach this page as `top`.
const globalsAtStart = Object.keys(window).length;
let isLeaving = false;
addEventListener('beforeunload', () => (isLeaving = true));

/** @type {Run | undefined} */
let current;

const link = new Link((/** @type {'ping' | { run: Job }} */ instruction) => {
  if (instruction === 'ping') {
    link.send('alive');
    current?.review();
  } else {
    start(instruction.run);
  }
});

/** @param {Job} job */
async function start(job) {
  const run = new Run(job, link);
  current = run;
  if (document.hidden !== job.hidden) {
    await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
  }
  if (job.framesRunning && !job.hidden) await keepFramesRunning(run);

  link.send('started');
  openFrame(run, job.markup);

  await run.over;
  current = undefined;
  removeFrames();
  link.send(isLeaving || Object.keys(window).length !== globalsAtStart ? 'tainted' : 'ready');
}

/**
 * @param {Run} run
 * @param {string | null} markup What to write into the frame, if it is not to load from the server.
 */
function openFrame(run, markup) {
  const frame = Object.assign(document.createElement('iframe'), { enter: () => run.enter(), prepare: () => {} });
  if (markup === null) frame.src = run.job.address;
  document.body.append(frame);
  if (markup !== null) {
    // No microtask can run under our own script, so the parser must not reach the program yet.
    // It stops for a pending style sheet, and goes on from a task of its own once that is gone.
    const page = /** @type {Document} */ (frame.contentDocument);
    let isTooSoon = false;
    frame.prepare = () => {
      isTooSoon = true;
      frame.contentWindow?.stop();
    };
    page.open().write(markup.replace('<script>', `<link rel="stylesheet" href="blob:${origin}/none"><script>`));
    page.querySelector('link')?.remove();
    page.close();
    if (isTooSoon) {
      frame.remove();
      return openFrame(run, null);
    }
  }
  frame.prepare = () => prepare(run, frame);
}

/**
 * Called by the first script of the program's page.
 * @param {Run} run
 * @param {HTMLIFrameElement} frame
 */
function prepare(run, frame) {
  const view = /** @type {FrameWindow} */ (frame.contentWindow);
  run.view = view;
  if (run.job.paint && !run.job.hidden) watchPaint(run, view, ...run.job.paint);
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
  if (isFirefox && !run.job.hidden) awaitFirstPaint(view.document);
}

/**
 * Until its timer for the first paint has fired, Firefox gives an iframe frames without frame
 * callbacks, which a page of its own does not get. This starts that timer, and holds the parser.
 * @param {Document} page
 */
function awaitFirstPaint(page) {
  page.documentElement.getBoundingClientRect();
  page.write(`<script src="${link.receiptAddress(1)}" onload="this.remove()"></script>`);
  setTimeout(() => link.send('started'), 1);
}

/**
 * Requests frames until the run is over, and resolves at a random point between two of them.
 * @param {Run} run
 */
async function keepFramesRunning(run) {
  const request = () => {
    if (!run.isOver) requestAnimationFrame(request);
  };
  request();
  await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve, Math.random() * FRAME_MS));
}
