// The socket to the model: one line of JSON for each order that comes in and each report that goes out.
// It blocks, so Node's own loop never turns again.
'use strict';

const { binding, internal } = require('./internals.cjs');

/** @typedef {{ adopt(): void, fork(channel: number): void, leave(): void }} Forking The addon, `fork.rs`. */

const CHANNEL = Number(process.env.LOOPCHECK_CHANNEL);
// The program may replace any of these.
const { Buffer } = globalThis;
const { parse, stringify } = JSON;
const { read, writeBuffer } = binding('fs');
const { _kill: kill } = binding('process_methods');
const { pid } = process;
const { SIGKILL } = binding('constants').os.signals;

const forking = loadAddon();
const chunk = Buffer.allocUnsafeSlow(64 * 1024);
const decoder = new (internal('string_decoder').StringDecoder)();
let inbox = '';
let outbox = '';

/** @returns {Forking | undefined} */
function loadAddon() {
  const addon = { exports: /** @type {Forking} */ ({}) };
  try {
    process.dlopen(addon, `${__dirname}/fork.node`);
  } catch {
    // There is none for this system, or the temporary folder may not hold code.
    return undefined;
  }
  addon.exports.adopt();
  return addon.exports;
}

/** Queues a report, which goes out with the next `flush`. @param {unknown} report */
function tell(report) {
  outbox += `${stringify(report)}\n`;
}

function flush() {
  const bytes = Buffer.from(outbox);
  outbox = '';
  for (let sent = 0; sent < bytes.length;) {
    /** @type {{ errno?: number }} */
    const failure = {};
    sent += writeBuffer(CHANNEL, bytes, sent, bytes.length - sent, null, undefined, failure);
    if (failure.errno !== undefined) leave();
  }
}

/** Ends this process at once. An orderly exit would wait for threads that a fork does not have. @returns {never} */
function leave() {
  forking?.leave();
  for (;;) kill(pid, SIGKILL);
}

function readLine() {
  while (!inbox.includes('\n')) {
    let length = 0;
    try {
      length = read(CHANNEL, chunk, 0, chunk.length, -1);
    } catch {
      // A reset means the same as the end.
    }
    if (length === 0) leave();
    inbox += decoder.write(chunk.subarray(0, length));
  }
  const line = inbox.slice(0, inbox.indexOf('\n'));
  inbox = inbox.slice(line.length + 1);
  return line;
}

/** Sends what is queued, and waits for the next order. Orders to fork are obeyed here. @returns {any} */
function receive() {
  flush();
  for (;;) {
    const order = parse(readLine());
    if (order !== 'fork') return order;
    forking?.fork(CHANNEL);
  }
}

module.exports = { canFork: forking !== undefined, flush, receive, tell };
