// What the program writes to its standard output and standard error.
'use strict';

const { flush, tell } = require('./channel.cjs');
const { internal } = require('./internals.cjs');
const { noteOutput } = require('./joins.cjs');
const { printing } = require('./recording.cjs');
const { run, sample } = require('./report.cjs');

const { StringDecoder } = internal('string_decoder');

const STDOUT = 1;
const STDERR = 2;
/** @type {Record<number, import('node:string_decoder').StringDecoder>} */
const decoders = { [STDOUT]: new StringDecoder(), [STDERR]: new StringDecoder() };

/** How V8 starts a frame of a stack trace. Node's own frames differ between runs, with the way that the loop went. */
const STACK_FRAME = '    at ';
/** How Node prints the async id of a timer or an immediate, which is not the one of a plain run. */
const ASYNC_ID = 'Symbol(asyncId)';

let isMidLine = false;

/** @param {number} fd @param {Uint8Array} bytes */
function write(fd, bytes) {
  const text = decoders[fd].write(bytes);
  if (fd === STDERR) {
    tell({ stderr: text });
    return;
  }
  if ([STACK_FRAME, ASYNC_ID, run.temporaryFolder].some((mark) => text.includes(mark))) sample('incidental');
  if (text !== '') isMidLine = !text.endsWith('\n');
  noteOutput(text);
  printing();
  tell({ stdout: text });
  // The model needs it even if the callback never returns.
  flush();
}

module.exports = { STDERR, STDOUT, isMidLine: () => isMidLine, write };
