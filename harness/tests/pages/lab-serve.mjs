// The editor of `loopcheck lab --serve`. `lab.mjs` runs these tests with its own, in one browser.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { button, eventually, folder, onPage, save, texts } from './support.mjs';

/** A test's body, on the page of a server that lasts as long as it does. */
function onServedPage(args, body) {
  return async () => {
    const server = spawn(process.env.LOOPCHECK, ['lab', '--serve', '--timeout', '240', ...args], { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
    const exit = once(server, 'exit');
    try {
      const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
      assert.ok(url, 'the server printed no address');
      await onPage(url, body)();
    } finally {
      server.kill();
      await exit;
    }
  };
}

save('mine.js', "console.log('stored');");
save('neighbour.js', "module.exports = 'next door';");

const logLines = (page) => texts(page.locator('.pane').first(), '.log-list code');

test('the lab explores a file again after each change, and leaves the file alone', onServedPage(['mine.js', '--host', 'node@24'], async (page) => {
  const editor = page.getByLabel('Program');
  await eventually(() => logLines(page), ['stored']);
  assert.equal(await page.locator('#own-code').isVisible(), false);

  await editor.fill("process.nextTick(() => console.log('tick'));\nconsole.log(require('./neighbour.js'));");
  await eventually(() => logLines(page), ['next door', 'tick']);
  await editor.press('d');
  assert.match(await editor.inputValue(), /d$/, 'a key in the editor is no shortcut');
  await editor.press('Backspace');

  await editor.fill("console.log('kept');\nlet let = ;");
  await page.locator('#editor .status', { hasText: /^Line 2: Syntax error/ }).waitFor();
  assert.equal(await page.textContent('.at-fault'), '2');
  await page.reload();
  assert.match(await editor.inputValue(), /kept/);

  await button(page, 'Undo all changes').click();
  await eventually(() => logLines(page), ['stored']);
  assert.equal(readFileSync(join(folder, 'mine.js'), 'utf8'), "console.log('stored');");
}));

test('without a file it has a program to start from, and lessons that can be edited', onServedPage(['--executor', 'embedded'], async (page) => {
  await eventually(() => logLines(page), ['script ends', 'then', 'timer']);
  await page.getByRole('link', { name: 'two clicks' }).click();
  await page.locator('.predict:visible', { hasText: 'user: microtask' }).waitFor();
  await page.getByLabel('Program').fill("document.querySelector('button').onclick = () => console.log('clicked');");
  await eventually(() => logLines(page), ['clicked']);
}));
