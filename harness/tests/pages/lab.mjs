import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOSTILE, PHONE, assertFitsTheWidth, button, loopcheck, onPage, save, texts } from './support.mjs';

function lab(name, source, flags = [], status = 0) {
  save(`${name}.js`, source);
  loopcheck(['lab', `${name}.js`, '--host', 'node@24', '--out', `${name}.html`, ...flags], status);
}

loopcheck(['lab', '--out', 'tour.html']);
const RACE = `setTimeout(() => console.log('timer'));
setImmediate(() => console.log('immediate'));
(async () => {
  await 0;
  console.log('resumed');
})();`;
lab('race', RACE);
lab('capped', RACE, ['--max-traces', '1']);
lab('stall', "setTimeout(() => console.log('slow'), 60); setTimeout(() => console.log('quick'));");
lab('hostile', `const text = ${JSON.stringify(HOSTILE)};\nconsole.log(text);\nconsole.log(text + '\\u001b');`);
lab('unsupported', "require('node:child_process').spawn('true');", [], 3);

const stepNumber = async (within) => Number(await within.getByRole('slider').inputValue());

async function predict(page, lines) {
  await button(page, 'Start again').click();
  for (const line of lines) await button(page.getByLabel('Lines to place'), line).click();
  await button(page, 'Check').click();
  return page.textContent('.verdict');
}

test('keys, buttons and the scrubber move through the steps', onPage('race.html', async (page) => {
  await page.keyboard.press('ArrowRight');
  await button(page, 'Step forward').click();
  assert.equal(await stepNumber(page), 3);
  await page.keyboard.press('ArrowLeft');
  assert.equal(await stepNumber(page), 2);
  await page.keyboard.press('End');
  assert.equal((await texts(page, '.console li')).length, 3);
  await page.getByRole('slider').fill('1');
  assert.deepEqual(await texts(page, '.console li'), []);

  await page.getByLabel('Speed').selectOption('Fast');
  await page.getByRole('slider').press('Space');
  await page.locator('.console li').first().waitFor();
  assert.equal(await page.locator('.console li').first().textContent(), 'resumed');
}));

test('a step shows its line, its queues and its rule', onPage('race.html', async (page) => {
  const queued = new Set();
  while (await page.locator('.console li').count() === 0) {
    assert.ok(await stepNumber(page) < 20);
    for (const label of await texts(page, '.queue.microtasks li')) queued.add(label);
    await page.keyboard.press('ArrowRight');
  }
  assert.match([...queued].join(), /await.*line 4/);
  assert.equal(await page.textContent('.listing [aria-current]'), "  console.log('resumed');");
  assert.equal(await page.locator('.queue.timers li').count(), 1);
  assert.match(await page.getAttribute('.story .rule a', 'href'), /^https:/);
}));

test('each permitted log has a schedule, and they part at a marked choice', onPage('race.html', async (page) => {
  const logs = [];
  for (const choice of await page.locator('.log-list > button:visible').all()) {
    await choice.click();
    await page.keyboard.press('End');
    logs.push((await texts(page, '.console li')).join());
  }
  assert.deepEqual(logs.sort(), ['resumed,immediate,timer', 'resumed,timer,immediate']);

  await page.keyboard.press('d');
  assert.deepEqual(await texts(page, '.console li'), ['resumed']);
  await button(page.locator('.choice.deciding'), 'log A').click();
  assert.equal(await page.textContent('.log-list [aria-pressed=true] .letter'), 'A');
  assert.match(await page.textContent('.choice.deciding'), /log B/);
}));

test('a guess is judged against every log, traced or not', onPage('capped.html', async (page) => {
  assert.match(await page.textContent('.caveat'), /schedules for 1 of the 2 logs/);
  await button(page, 'Predict first').click();
  assert.match(await predict(page, ['resumed', 'timer', 'immediate']), /^✓ Permitted/);
  assert.match(await predict(page, ['resumed', 'immediate', 'timer']), /^✓ Permitted/);
  assert.match(await predict(page, ['resumed']), /^Right so far/);
  assert.match(await predict(page, ['timer', 'resumed', 'immediate']), /^✕ Not permitted\. First comes resumed, not timer/);
}));

test('a guess that needs a stall is told so', onPage('stall.html', async (page) => {
  await button(page, 'Predict first').click();
  assert.match(await predict(page, ['slow', 'quick']), /only if the machine stalls for 5\d ms/);
}));

test('every lesson of the tour plays to its end, on a phone', onPage('tour.html', async (page) => {
  const links = await page.locator('#tour a').all();
  assert.equal(links.length, 6);
  for (const [index, link] of links.entries()) {
    await link.click();
    await page.locator(`#tour a:nth-child(${index + 1})[aria-current]`).waitFor();
    // The first lesson is current before the click has been acted on, too.
    await page.locator('#title:focus').waitFor();
    assert.equal(await page.locator('.log-list:visible').count(), 0, 'the answer shows before the guess');
    await page.keyboard.press('End');
    for (const pane of await page.locator('.pane').all()) {
      assert.deepEqual(await texts(pane, '.console li'), await texts(pane, '.log-list [aria-pressed=true] code'));
    }
    await assertFitsTheWidth(page);
  }
}, PHONE));

test('hosts stand side by side, and keys go to the one in focus', onPage('tour.html', async (page) => {
  const [browser, node] = await page.locator('.pane').all();
  assert.equal((await browser.boundingBox()).y, (await node.boundingBox()).y);
  await page.keyboard.press('ArrowRight');
  await node.getByRole('slider').press('ArrowRight');
  assert.deepEqual([await stepNumber(browser), await stepNumber(node)], [2, 3]);
  await button(page, 'Browser').click();
  assert.equal(await node.isVisible(), false);
}));

test('starvation shows the task that never runs', onPage('tour.html#lesson=starvation', async (page) => {
  assert.equal(await page.locator('.stuck').count(), 0);
  await page.keyboard.press('End');
  for (const pane of await page.locator('.pane').all()) {
    assert.match(await pane.locator('.stuck').textContent(), /line 3.*never gets its turn/);
  }
}));

test('the screen shows what was painted', onPage('tour.html#lesson=rendering', async (page) => {
  await page.keyboard.press('End');
  assert.equal(await page.textContent('.screen'), 'Saved');
}));

test('markup and control characters stay text', onPage('hostile.html', async (page) => {
  await page.keyboard.press('End');
  assert.deepEqual(await texts(page, '.console li'), [HOSTILE, `${HOSTILE}\\u{1b}`]);
  assert.equal(await page.locator('img').count(), 0);
  await assertFitsTheWidth(page);
}, PHONE));

test('what is not modelled is named', onPage('unsupported.html', async (page) => {
  await page.keyboard.press('End');
  assert.match(await page.textContent('.pane .notice'), /^Not modelled: .*child/);
}));
