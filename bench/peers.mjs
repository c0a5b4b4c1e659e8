// The same 100 small cases in loopcheck and in other test runners, with two workers each.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { assertAllPass, ms } from './measure.mjs';

/** @typedef {import('./measure.mjs').Bench} Bench */
/** @typedef {{name: string, source: string, logs: string[][]}} Case */

const COUNT = 100;

/** Ways to run `body` later. @type {Record<string, (body: string) => string>} */
const LATER = {
  timer: (body) => `setTimeout(() => { ${body} }, 0);`,
  microtask: (body) => `queueMicrotask(() => { ${body} });`,
  then: (body) => `Promise.resolve().then(() => { ${body} });`,
  await: (body) => `(async () => { await null; ${body} })();`,
};

/** Writes cases of six callbacks, each expecting what the model permits. @param {Bench} bench @param {string} host @returns {Case[]} */
function writeCases(bench, host) {
  const kinds = Object.keys(LATER);
  /** @param {number} id */
  const callback = (id, inner = '') => {
    const kind = kinds[bench.random(kinds.length)];
    return LATER[kind](`console.log('${kind} ${id}'); ${inner}`);
  };
  const sources = Array.from({ length: COUNT }, () => [0, 2, 4].map((id) => callback(id, callback(id + 1))).join('\n'));
  const files = sources.map((source, at) => bench.write(`programs/${at}.js`, source));
  return bench.loopcheck(['explore', ...files, '--host', host]).map(({ outcomes }, at) => {
    const [source, logs] = [sources[at], outcomes.map((/** @type {{log: string[]}} */ { log }) => log)];
    bench.write(`cases/${at}.yaml`, JSON.stringify({ title: `Case ${at}`, source, expect: { [host]: { any_of: logs } } }));
    return { name: String(at), source, logs };
  });
}

/** Writes a test file from a template in `fixtures/`. @param {Bench} bench @param {string} template @param {string} name @param {unknown} data */
function writeTest(bench, template, name, data) {
  const text = readFileSync(join(import.meta.dirname, 'fixtures', template), 'utf8');
  return bench.write(name, text.replace('DATA', () => JSON.stringify(data)));
}

/** @param {Bench} bench @param {string} engine */
const runOwn = (bench, engine) => assertAllPass(bench.loopcheck(['run', 'cases', '--engine', engine, '--jobs', '2', '--repeat', '1'])[0].results, COUNT);

/** @param {Bench} bench @returns {import('./measure.mjs').Row[]} */
export function chromium(bench) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const browser = ['chromium-headless-shell', 'chromium'].flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert(browser, 'Chromium is not on PATH');
  const cases = writeCases(bench, 'browser');
  symlinkSync(join(import.meta.dirname, 'node_modules'), join(bench.folder, 'node_modules'));
  // Each peer gives a case a fresh page in its own usual way: per test, or per file.
  writeTest(bench, 'playwright.config.mjs', 'playwright.config.mjs', browser);
  writeTest(bench, 'playwright.spec.mjs', 'playwright/all.spec.mjs', cases);
  writeTest(bench, 'web-test-runner.config.mjs', 'web-test-runner.config.mjs', browser);
  for (const one of cases) writeTest(bench, 'web-test-runner.test.js', `wtr/${one.name}.test.js`, one);

  /** @param {string[]} command */
  const runPeer = (...command) => assert.match(bench.run(command), new RegExp(`\\b${COUNT} passed`));
  const [own, playwright, wtr] = bench.medianTimes(
    () => runOwn(bench, `chromium=${browser}`),
    () => runPeer('node_modules/.bin/playwright', 'test'),
    () => runPeer('node_modules/.bin/web-test-runner'),
  );
  const ratio = Math.min(playwright, wtr) / own;
  const measured = `${ms(own)}; Playwright Test ${ms(playwright)}; @web/test-runner ${ms(wtr)}`;
  return [{
    work: '100 cases on Chromium, launch included',
    measured,
    result: `${ratio.toFixed(1)}× the faster`,
    target: '4× or more',
    met: ratio >= 4,
  }];
}

/** @param {Bench} bench @returns {import('./measure.mjs').Row[]} */
export function node(bench) {
  const cases = writeCases(bench, 'node');
  const tests = cases.map((one) => writeTest(bench, 'node.test.cjs', `tests/${one.name}.test.cjs`, one));
  const programs = cases.map(({ name }) => `programs/${name}.js\n`).join('');
  const lines = cases.flatMap(({ logs }) => logs[0]).length;
  const [own, bare, runner] = bench.medianTimes(
    () => runOwn(bench, `node=${process.execPath}`),
    () => assert.equal(bench.run(['xargs', '-P2', '-n1', process.execPath], programs).trim().split('\n').length, lines),
    () => assert.match(bench.run([process.execPath, '--test', '--test-concurrency=2', ...tests]), new RegExp(`pass ${COUNT}\\b`)),
  );
  const ratio = own / bare;
  const measured = `${ms(own)}; \`xargs -P2\` ${ms(bare)}; \`node --test\` ${ms(runner)}`;
  return [{
    work: '100 cases on Node, a process each',
    measured,
    result: `${ratio.toFixed(2)}× bare processes`,
    target: '1.10× at most',
    met: ratio <= 1.1,
  }];
}
