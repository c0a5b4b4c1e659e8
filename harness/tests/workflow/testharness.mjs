// Runs exported pages under the real testharness.js, and prints the result of each as a line of JSON.
//
//   node testharness.mjs CHROMIUM FOLDER RUNS
//
// RUNS is a JSON list of `{ id, fault, isImpatient }`. A fault is a script that breaks the program's
// frame. An impatient run shortens the harness's timeouts, where the others lengthen them.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { chromium } from 'playwright-core';

const [executablePath, folder, runs] = process.argv.slice(2);
const TESTHARNESS = new URL(import.meta.resolve('wpt-runner/testharness/testharness.js'));
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.css': 'text/css' };

/** The part of the harness that each vendor writes. */
const REPORT = `
  setup({ output: false, explicit_timeout: true, timeout_multiplier: window.timeoutMultiplier });
  window.result = new Promise((resolve) => add_completion_callback(([test], harness) => resolve(
    harness.status === harness.OK
      ? { name: test.name, status: test.format_status(), message: test.message }
      : { status: harness.format_status(), message: harness.message })));`;

async function contentsOf(path) {
  if (path === '/resources/testharness.js') return readFile(TESTHARNESS);
  if (path === '/resources/testharnessreport.js') return REPORT;
  return readFile(join(folder, path.replace(/^\/exported/, '')));
}

const server = createServer((request, response) => {
  const path = decodeURIComponent(new URL(request.url, 'http://127.0.0.1').pathname);
  contentsOf(path).then(
    (contents) => response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(contents),
    () => response.writeHead(404).end(),
  );
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
try {
  for (const { id, fault = '', isImpatient } of JSON.parse(runs)) {
    const page = await browser.newPage();
    await page.addInitScript(`if (window === top) window.timeoutMultiplier = ${isImpatient ? 0.1 : 4}; else { ${fault} }`);
    const path = id.split('/').map(encodeURIComponent).join('/');
    await page.goto(`http://127.0.0.1:${server.address().port}/exported/${path}.html`, { timeout: 120_000 });
    console.log(JSON.stringify(await page.evaluate('window.result')));
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
