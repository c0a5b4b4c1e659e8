// A scratch folder, loopcheck and a browser, for the tests of one page.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export const HOSTILE = '</script><img src=x onerror="console.error(1)"><!--<script>';
export const PHONE = { viewport: { width: 360, height: 740 } };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
const folder = mkdtempSync(join(tmpdir(), 'loopcheck-pages-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
after(() => browser.close());

export function save(name, text) {
  writeFileSync(join(folder, name), text);
}

export function loopcheck(args, expectedStatus = 0) {
  const { status, stderr } = spawnSync(process.env.LOOPCHECK, args, { cwd: folder, encoding: 'utf8' });
  assert.equal(status, expectedStatus, stderr);
}

/** A test's body, which also fails if the page logs or throws anything, or asks for another file. */
export function onPage(address, body, options = {}) {
  return async () => {
    const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, ...options });
    const faults = [];
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()));
    try {
      await page.goto(`${pathToFileURL(folder)}/${address}`);
      await body(page);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  };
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
