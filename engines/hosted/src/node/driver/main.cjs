// Puts a real Node under the model's loop. Node preloads this file, and would then run an entry point.
// Instead the driver takes over what libuv does, waits to be told a program, and obeys commands.
'use strict';

const { hideDriver, internal } = require('./internals.cjs');
const { canFork, receive, tell } = require('./channel.cjs');
const { serve } = require('./commands.cjs');
const { listen, waitToBeAttached } = require('./debugger.cjs');
const recording = require('./recording.cjs');
const { run, stop } = require('./report.cjs');
const stack = require('./stack.cjs');
const nodeTest = require('./runners/node-test.cjs');
const timers = require('./timers.cjs');

// A module of Node's keeps the functions that it finds when it loads, so the parts that load some come last.
const PARTS = [
  stack,
  require('./guards.cjs'),
  require('./chance.cjs'),
  require('./clock.cjs'),
  require('./computing.cjs'),
  require('./drain.cjs'),
  timers,
  require('./immediates.cjs'),
  require('./ports.cjs'),
  require('./fs/binding.cjs'),
  require('./fs/whole-files.cjs'),
  require('./net/tcp.cjs'),
  require('./net/pipes.cjs'),
  require('./net/lookup.cjs'),
  require('./net/http.cjs'),
  require('./net/timeouts.cjs'),
  require('./joins.cjs'),
  require('./exit.cjs'),
];

/** Makes the process look as if it had been started for this run. */
function enterRun() {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, run.environment);
  process.chdir(run.folder);
  process.argv.splice(1, Infinity, run.entry, ...run.arguments);
  stack.locateFrom(internal('path').dirname(run.entry));
  if (run.runner === 'node') nodeTest.install();
  if (run.isDetailed) {
    recording.start();
    timers.watchDelays();
  }
  waitToBeAttached();
}

internal('internal/modules/cjs/loader').Module.runMain = () => {
  const debuggerUrl = listen();
  for (const part of PARTS) part.install();
  hideDriver();
  // Every fork would otherwise load these for itself.
  void process.stdout;
  const { features, versions } = /** @type {any} */ (process);
  tell({ version: versions.node, canFork, runsTypeScript: Boolean(features.typescript), debuggerUrl });
  try {
    Object.assign(run, receive().start);
    enterRun();
    serve();
  } catch (error) {
    stop({ Incomplete: `the model's driver failed: ${error instanceof Error ? error.stack : error}` });
  }
};
