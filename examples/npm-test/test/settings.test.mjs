import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { Settings } from '../src/settings.mjs';

const folder = mkdtempSync(join(tmpdir(), 'settings-'));
after(() => rmSync(folder, { recursive: true }));

/** @param {string} text */
function settingsWith(text) {
  const file = join(folder, 'theme');
  writeFileSync(file, text);
  return new Settings(file);
}

test('loads the file', async () => {
  assert.equal(await settingsWith('light').load(), 'light');
});

test('loads what was saved', async () => {
  const settings = settingsWith('light');
  const preview = settings.load();
  await sleep(50);
  await settings.save('dark');
  await preview;
  assert.equal(await settings.load(), 'dark');
});
