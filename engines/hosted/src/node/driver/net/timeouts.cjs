// Tells the loop which timers are the long timeouts of Node's own networking, for as long as they are far from due.
'use strict';

const { effect, now } = require('../report.cjs');
const { FETCH_FILE, currentFrames, fileOf } = require('../stack.cjs');
const timers = require('../timers.cjs');
const { anyConnected } = require('./streams.cjs');

/** @typedef {{ duration: number, is_inert: boolean } | null} Distance The model's `DistantTimer`. */

const LONG_MS = 3000;
/** `fetch` counts its timeouts of 10 s and more in steps of about this length. */
const STEP_OF_FETCH_MS = 499;
const TIMER_FILES = ['node:timers', 'node:internal/timers'];
const SERVER_FILE = 'node:_http_server';
const SOCKET_FILE = 'node:internal/stream_base_commons';

/** @type {WeakMap<object, string | undefined>} Which of those files set each timer, if any did. */
const setters = new WeakMap();
/** @type {Map<any, { job: number, duration: number, startedAt: number, reported: Distance }>} */
const watched = new Map();
/** @type {Map<number, number>} When each timer is due, by `elapsed`. */
const deadlines = new Map();
/** How far the program's clock has run ahead at timers. That differs with the variant, and what is distant must not. */
let lateness = 0;
let elapsedAtLastReport = 0;

const elapsed = () => now() - lateness;

/** @param {number} job */
function timerFires(job) {
  lateness = now() - Math.max(elapsedAtLastReport, deadlines.get(job) ?? 0);
  deadlines.delete(job);
}

/** @param {number} duration */
function setterOf(duration) {
  const file = currentFrames().map(fileOf).find((each) => !TIMER_FILES.includes(each)) ?? '';
  const files = duration >= LONG_MS ? [FETCH_FILE, SERVER_FILE, SOCKET_FILE] : [FETCH_FILE];
  return files.includes(file) ? file : undefined;
}

/** @param {object} timer @param {number} job @param {number} duration */
function timerStarted(timer, job, duration) {
  deadlines.set(job, elapsed() + duration);
  const isLong = duration >= LONG_MS || duration === STEP_OF_FETCH_MS;
  if (isLong && !setters.has(timer)) setters.set(timer, setterOf(duration));
  const reported = watched.get(timer)?.reported ?? null;
  // Node 26 sets a socket's timer again, for any duration.
  if (setters.get(timer) !== undefined) watched.set(timer, { job, duration, startedAt: isLong ? elapsed() : -Infinity, reported });
}

function report() {
  elapsedAtLastReport = elapsed();
  for (const [timer, entry] of watched) {
    const { job, duration, startedAt, reported } = entry;
    const isDistant = !timer._destroyed && elapsed() - startedAt < duration / 2;
    // A server's interval only looks for requests that are taking too long.
    const isInert = setters.get(timer) === SERVER_FILE && !anyConnected();
    entry.reported = isDistant ? { duration, is_inert: isInert } : null;
    const isSame = entry.reported?.duration === reported?.duration && entry.reported?.is_inert === reported?.is_inert;
    if (!isSame) effect({ DistantTimer: [job, entry.reported] });
    if (!isDistant) watched.delete(timer);
  }
}

function install() {
  timers.onStart(timerStarted);
}

module.exports = { install, report, timerFires };
