// The page that stays open. It runs each schedule in a fresh frame, one command at a time.

import { Link } from '../link.js';
import { removeFrames } from '../storage.js';
import { afterSetter, aroundGetter } from './natives.js';
import { openPage } from './page.js';
import { Run } from './run.js';

/** @import { Command, Setup } from './types.js' */

/** @type {{ run: Run, carryOut: (command: Command) => unknown } | undefined} */
let current;
/** Whether the page may have stored something. To clear that away takes several calls to other processes. */
let hasStored = false;

// Nothing is then drawn, though pages are still laid out and clicked.
document.documentElement.style.opacity = '0';

const link = new Link((order) => obey(order).catch((error) => link.send({ fault: String(error?.stack ?? error) })));

/** @param {'end' | { start: Setup } | { run: Command } | { answer: string | null }} order An `Order` of protocol.rs. */
async function obey(order) {
  if (order === 'end') end();
  else if ('answer' in order) current?.run.takeAnswer(order.answer);
  else if ('start' in order) start(order.start);
  else await current?.run.command(() => current?.carryOut(order.run));
}

/** @param {Setup} setup */
function start(setup) {
  const run = new Run(setup, document.body.appendChild(document.createElement('iframe')), link);
  current = { run, carryOut: openPage(run) };
  hasStored = false;
  afterSetter(run.view.Document.prototype, 'cookie', () => (hasStored = true));
  for (const name of ['localStorage', 'sessionStorage']) aroundGetter(run.view, name, (read) => ((hasStored = true), read()));
}

function end() {
  current?.run.abandon();
  current = undefined;
  if (hasStored) removeFrames();
  else document.body.replaceChildren();
  link.send('ready');
}
