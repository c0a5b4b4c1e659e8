// Lets a debugger in. While it holds the program, the model waits, so the order cannot change.
'use strict';

const { binding } = require('./internals.cjs');

const port = process.env.LOOPCHECK_DEBUGGER_PORT;
// The program is refused these, so they are taken before the guards are up. Node may be built without them.
const { open, url, waitForDebugger } = port === undefined ? /** @type {any} */ ({}) : binding('inspector');

/** Starts to listen, if a debugger is wanted, and gives the address. @returns {string | null} */
function listen() {
  if (port === undefined) return null;
  open(Number(port), '127.0.0.1');
  // Node has said why on standard error.
  if (url() === undefined) process.exit(1);
  return url();
}

function waitToBeAttached() {
  waitForDebugger?.();
}

module.exports = { listen, waitToBeAttached };
