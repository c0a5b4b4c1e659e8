// Obeys the loop's commands, one at a time.
'use strict';

const { drain, runLeadingMicrotasks } = require('./drain.cjs');
const { beforeExit, endsSilently, handleUncaught, naturalExit } = require('./exit.cjs');
const tree = require('./fs/tree.cjs');
const immediates = require('./immediates.cjs');
const { binding, internal, major, replace } = require('./internals.cjs');
const { enter } = require('./jobs.cjs');
const streams = require('./net/streams.cjs');
const timeouts = require('./net/timeouts.cjs');
const ports = require('./ports.cjs');
const { noteReactions } = require('./recording.cjs');
const { effect, firstCommand, nextCommand, run } = require('./report.cjs');
const requests = require('./requests.cjs');
const mocha = require('./runners/mocha.cjs');
const timers = require('./timers.cjs');

// The program may replace the global.
const { process } = globalThis;
const { Module } = internal('internal/modules/cjs/loader');
const { runMain } = Module;
const { clearAsyncIdStack } = internal('internal/async_hooks');
const contextFrame = major >= 22 ? internal('internal/async_context_frame') : undefined;

/** @type {Record<string, (job: number) => void>} */
const CALLBACKS = {
  Timer: (job) => {
    timeouts.timerFires(job);
    timers.fire(job);
  },
  Immediate: immediates.fire,
  Done: (job) => requests.deliver(job, runLeadingMicrotasks),
  Closed: ports.reportClosed,
};

function startProgram() {
  // The change stays in memory, so it needs no right to write to the file.
  if (run.editedSource !== null) tree.find(run.entry).inode.replaceText(run.editedSource);
  Module.runMain = runMain;
  Module.runMain(run.runner === 'mocha' ? mocha.prepare() : run.entry);
  if (process.mainModule !== undefined) return;
  // An ES module runs inside a microtask. A loader that reads on the thread pool runs it in the poll phase.
  let isInPoll = false;
  requests.foldLoading(() => {}, runLeadingMicrotasks, () => {
    if (!isInPoll) effect('StartedInPoll');
    isInPoll = true;
  });
}

/** @param {any} command */
function obey(command) {
  if (command === 'Drain') return drain();
  if (command === 'Main') return startProgram();
  // Each callback from C++ starts with no context.
  clearAsyncIdStack();
  contextFrame?.set(undefined);
  if (command === 'BeforeExit') return beforeExit();
  if (command === 'Exit') return naturalExit();
  requests.callbackStarted();
  if (command.Message !== undefined) {
    enter(command.Message[1]);
    return ports.deliver(command.Message[0]);
  }
  if (command.Stream !== undefined) {
    enter(command.Stream[0]);
    return streams.serve(command.Stream[0], command.Stream[1]);
  }
  const [[name, job]] = Object.entries(command);
  enter(job);
  return CALLBACKS[name](job);
}

/** Notices when the module loader has finished, and the program's code starts. */
function watchEvaluation() {
  const { prototype } = binding('module_wrap').ModuleWrap;
  const { evaluate } = prototype;
  replace(prototype, 'evaluate', /** @this {{ url: string }} @param {unknown[]} args */ function (...args) {
    if (!this.url.startsWith('node:')) requests.endLoading();
    return evaluate.apply(this, args);
  });
}

/** @returns {never} */
function serve() {
  watchEvaluation();
  for (let command = firstCommand(); ; command = nextCommand()) {
    let needsDrain = command !== 'Drain';
    try {
      obey(command);
    } catch (error) {
      needsDrain = true;
      handleUncaught(error);
    }
    noteReactions();
    streams.reportStatuses();
    timeouts.report();
    // V8 does not say whether a microtask waits, so every callback is followed by a drain.
    effect({
      Finished: {
        needs_drain: needsDrain,
        has_referenced_timers: timers.anyReferenced(),
        has_referenced_immediates: immediates.anyReferenced(),
        ends_silently: endsSilently(),
      },
    });
  }
}

module.exports = { serve };
