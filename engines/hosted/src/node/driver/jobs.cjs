// Names for the callbacks that wait in the loop.
'use strict';

const { jobMade, jobStarted } = require('./recording.cjs');
const { rule } = require('./report.cjs');

const { BigInt, Number } = globalThis;
const { asUintN } = BigInt;

/** @type {Map<number, number>} How often each job has run. */
const runs = new Map();
let lastId = 0;

/** Starts a job. The jobs that it makes are named after it, so their names are the same in every schedule. @param {number} job */
function enter(job) {
  jobStarted();
  const count = (runs.get(job) ?? 0) + 1;
  runs.set(job, count);
  // The multipliers are those of SplitMix64.
  let hash = asUintN(64, BigInt(job) * 0x9e3779b97f4a7c15n + BigInt(count));
  hash = asUintN(64, (hash ^ (hash >> 29n)) * 0xbf58476d1ce4e5b9n);
  // A number holds 53 bits, and there must be room to count up.
  lastId = Number(hash >> 12n);
}

/**
 * Names a callback. The next effect should be the one that queues it.
 * @param {string} placedBy The id of the rule that places it.
 * @param {() => string} noun Such as "the 5 ms timer".
 */
function newJob(placedBy, noun) {
  rule(placedBy);
  lastId++;
  jobMade(lastId, placedBy, noun, true);
  return lastId;
}

/** The same for a callback that is not queued yet, and may never be. @param {string} placedBy @param {() => string} noun */
function newQuietJob(placedBy, noun) {
  lastId++;
  jobMade(lastId, placedBy, noun, false);
  return lastId;
}

module.exports = { enter, newJob, newQuietJob };
