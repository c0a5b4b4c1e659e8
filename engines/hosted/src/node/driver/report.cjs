// What the driver tells the model about a command. `protocol.rs` has the other side.
'use strict';

const { flush, receive, tell } = require('./channel.cjs');
const { currentFrames, isPrograms, locate } = require('./stack.cjs');

/** @typedef {'clock' | 'chance' | 'id' | 'measurement' | 'incidental'} SampleKind */

/**
 * The order that started this run.
 * @type {{
 *   entry: string, editedSource: string | null, folder: string, arguments: string[], environment: Record<string, string>,
 *   runner: 'node' | 'mocha' | null, test: string | null,
 *   temporaryFolder: string, isDetailed: boolean, mostMicrotasks: number, joinsRequests: boolean,
 *   variant: { epoch: [number, number], chance: [number, number], first_id: number },
 * }}
 */
const run = /** @type {any} */ ({});

/** @type {Set<string | null>} What is asked below these, as when one of Node's modules loads, the program never sees. */
const NODES_OWN_USE = new Set(['compileForInternalLoader', 'getInternalGlobal']);

/** The ms that have passed on the program's clock. */
let elapsed = 0;
/** @type {Set<string>} The kinds of sample and the rules that this command has reported. */
const reported = new Set();

/** Tells the loop something. @param {unknown} value An `Effect` of the model's. */
function effect(value) {
  tell({ effect: value });
  // A trace shows what waits behind a callback that never returns.
  if (run.isDetailed) flush();
}

/** Records that a rule was reached. @param {string} id */
function rule(id) {
  if (reported.has(id)) return;
  reported.add(id);
  tell({ rule: id });
}

/** Records that the program got a value that another run could get differently. @param {SampleKind} kind */
function sample(kind) {
  if (reported.has(kind)) return;
  const frames = currentFrames();
  const caller = frames.find((frame) => isPrograms(frame) || NODES_OWN_USE.has(frame.getFunctionName()));
  if (caller !== undefined && !isPrograms(caller)) return;
  reported.add(kind);
  tell({ sample: { kind, at: locate(frames) } });
}

/** Sends a report that moves the clock, and waits for the new time. @param {unknown} report */
function passTime(report) {
  tell(report);
  elapsed = receive().time;
  return elapsed;
}

/** @returns {any} A `Command` of the model's. */
function firstCommand() {
  const { command, time } = receive().run;
  reported.clear();
  elapsed = time;
  return command;
}

/** Ends the report of one command, and waits for the next. */
function nextCommand() {
  tell('done');
  return firstCommand();
}

/** Lets the loop choose a number below `options`, in the middle of a callback. @param {number} options @returns {number} */
function choose(options) {
  effect({ Choose: options });
  return nextCommand().Pick;
}

/** Ends the run. The program cannot catch this. @param {unknown} why A `Stop` of the model's. @returns {never} */
function stop(why) {
  tell({ stop: why });
  for (;;) nextCommand();
}

/** Ends the run at something that is not modelled. @param {string} what Such as "`fs.watch`". @returns {never} */
function refuse(what) {
  const at = locate();
  stop({ Unsupported: at === null ? what : `${what} (${at.file}:${at.line})` });
}

module.exports = { choose, effect, firstCommand, nextCommand, now: () => elapsed, passTime, refuse, rule, run, sample, stop };
