// A scratch folder, loopcheck and a browser, for the tests of one page. `main.rs` says which browser.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { chromium, firefox } from 'playwright-core';

export const HOSTILE = '</script><img src=x onerror="console.error(1)"><!--<script>';
export const PHONE = { viewport: { width: 360, height: 740 } };
export const SMALL_PHONE = { viewport: { width: 320, height: 640 } };

/** Only a test that is failing waits this long. */
const PATIENCE_MS = 60_000;
const POLL_MS = 10;

const LAUNCHERS = {
  chromium: (executablePath) => chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] }),
  // This channel drives an unpatched Firefox over WebDriver BiDi. From 1.65 on, playwright-core
  // sends a command that Firefox ESR lacks, so package.json holds it at 1.64.
  firefox(executablePath) {
    const preferences = new URL('../../../engines/runtimes/src/browser/driver/firefox-preferences.json', import.meta.url);
    return firefox.launch({ executablePath, channel: 'moz-firefox', firefoxUserPrefs: JSON.parse(readFileSync(preferences, 'utf8')) });
  },
};

const browser = await LAUNCHERS[process.env.PAGES_BROWSER](process.env.PAGES_BINARY);
export const folder = mkdtempSync(join(tmpdir(), 'loopcheck-pages-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
after(() => browser.close());

export function save(name, text) {
  writeFileSync(join(folder, name), text);
}

/** Runs loopcheck in the scratch folder, and gives its standard output. */
export function loopcheck(args, expectedStatus = 0) {
  const { status, stdout, stderr } = spawnSync(process.env.LOOPCHECK, args, { cwd: folder, encoding: 'utf8' });
  assert.equal(status, expectedStatus, stderr);
  return stdout;
}

/**
 * A test's body, which also fails if the page logs or throws anything, or asks another server for anything.
 * `address` is a file in the scratch folder, or the URL of a server that the test started.
 */
export function onPage(address, body, options = {}) {
  return async () => {
    const url = new URL(address, `${pathToFileURL(folder)}/`);
    const isOwn = (request) => request.isNavigationRequest() || request.url().startsWith(`${url.origin}/`);
    const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, ...options });
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('request', (request) => isOwn(request) || faults.push(request.url()));
    try {
      await page.goto(url.href);
      await body(page);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  };
}

/** Waits until `read` gives `expected`. Use it after anything that a page acts on later, such as a link or Back. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  let actual = await read();
  while (!isDeepStrictEqual(actual, expected) && Date.now() < deadline) {
    await pause(POLL_MS);
    actual = await read();
  }
  assert.deepEqual(actual, expected);
}

export function button(within, name) {
  return within.getByRole('button', { name, exact: typeof name === 'string' });
}

export function texts(within, selector) {
  return within.locator(selector).allTextContents();
}

export async function assertFitsTheWidth(page, selector = 'html') {
  assert.equal(await page.locator(selector).evaluate((box) => box.scrollWidth - box.clientWidth), 0);
}

/** Checks that the page starts in the system's theme, and keeps the reader's choice through a reload. */
export async function assertKeepsTheTheme(page) {
  const isDark = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128);
  const systemIsDark = await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches);
  assert.equal(await isDark(), systemIsDark);
  await button(page, systemIsDark ? 'Light theme' : 'Dark theme').click();
  assert.equal(await isDark(), !systemIsDark);
  await page.reload();
  await button(page, systemIsDark ? 'Dark theme' : 'Light theme').waitFor();
  assert.equal(await isDark(), !systemIsDark);
}
