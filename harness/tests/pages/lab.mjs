import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOSTILE, PHONE, assertFitsTheWidth, assertKeepsTheTheme, button, eventually, loopcheck, onPage, save, texts } from './support.mjs';
import './lab-serve.mjs';

const LAPTOP = { viewport: { width: 1280, height: 800 } };

function lab(name, source, flags = [], status = 0) {
  save(`${name}.js`, source);
  loopcheck(['lab', `${name}.js`, '--host', 'node@24', '--timeout', '240', '--out', `${name}.html`, ...flags], status);
}

loopcheck(['lab', '--timeout', '240', '--out', 'tour.html']);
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
lab('odd', "console.log('a `b` c');\nconsole.log('');\nconsol.log('oops');");
lab('random', "console.log(Math.random() < 0.5 ? 'heads' : 'tails');", [], 3);
lab('unsupported', "require('node:child_process').spawn('true');", [], 3);

const stepNumber = async (within) => Number(await within.getByRole('slider').inputValue());

const addressOf = (page) => page.evaluate(() => Object.fromEntries(new URLSearchParams(location.hash.slice(1))));

/** Checks that the sentence, the source and the console all lie within the window. */
async function assertAllInView(page, pane) {
  for (const part of ['.say', '.source-box', '.console']) {
    const { y, height } = await pane.locator(part).boundingBox();
    assert.ok(y >= 0 && y + height <= page.viewportSize().height + 1, `${part} is out of view`);
  }
}

async function predict(page, lines) {
  await button(page, 'Start again').click();
  for (const line of lines) await button(page.getByLabel('Lines to place'), line).click();
  await button(page, 'Check').click();
  return page.locator('.verdict').textContent();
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
  assert.match(await page.getAttribute('.why .rule a', 'href'), /^https:/);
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
  await button(page.locator('.choice.deciding'), 'Compare log A').click();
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

test('a log that needs a stall parts from the usual one at a choice, and a guess of it is told so', onPage('stall.html', async (page) => {
  await page.keyboard.press('l');
  await page.keyboard.press('d');
  assert.match(await page.textContent('.say'), /^Now running: the 60 ms timer/);
  await button(page, 'Compare log A').click();
  assert.match(await page.textContent('.say'), /^Now running: the 0 ms timer, raised to 1 ms/);
  const parting = await stepNumber(page);
  await page.keyboard.press('Home');
  await button(page, 'Next deciding choice').click();
  assert.equal(await stepNumber(page), parting);
  assert.match(await page.textContent('.choice.deciding'), /after a stall: the 60 ms timer/);
  const { width, height } = await page.locator('.marks .deciding').boundingBox();
  assert.ok(width >= 24 && height >= 24);

  await button(page, 'Predict first').click();
  assert.match(await predict(page, ['slow', 'quick']), /only if the machine stalls for 5\d ms/);
}));

test('every lesson of the tour plays to its end, on a phone', onPage('tour.html', async (page) => {
  const links = await page.locator('#tour a').all();
  assert.equal(links.length, 10);
  for (const [index, link] of links.entries()) {
    await link.click();
    await page.locator(`#tour a:nth-child(${index + 1})[aria-current]`).waitFor();
    // The first lesson is current before the click has been acted on, too.
    await page.locator('#title:focus').waitFor();
    await page.keyboard.press('End');
    assert.equal(await page.locator('.log-list:visible').count(), 0, 'the logs show before they are asked for');
    const pane = page.locator('.pane:visible');
    // Where this Node cannot be an executor, the lesson on streams says so.
    if (await pane.locator('.console').count() === 0) {
      assert.match(await pane.locator('.notice').textContent(), /streams, without a real Node/);
      continue;
    }
    assert.deepEqual(await texts(pane, '.console .printed'), await texts(pane, '.log-list [aria-pressed=true] code'));
    await assertAllInView(page, pane);
    await assertFitsTheWidth(page);
  }
}, PHONE));

test('the page explains its words, says how to run other code, and keeps the theme', onPage('tour.html', async (page) => {
  assert.deepEqual(await texts(page, 'dfn'), ['model', 'host', 'stall']);
  assert.match(await page.locator('#own-code:visible').textContent(), /loopcheck lab --serve/);
  await assertKeepsTheTheme(page);
}));

test('a link carries the lesson, the host, the log and the step', onPage('tour.html#lesson=timer-clamps', async (page) => {
  const pane = page.locator('.pane:visible');
  await button(page, /^Node/).click();
  await page.keyboard.press('l');
  for (let step = 1; step < 9; step++) await page.keyboard.press('ArrowRight');
  const said = await pane.locator('.say').textContent();
  const { host } = await addressOf(page);
  await eventually(() => addressOf(page), { lesson: 'timer-clamps', host, log: 'B', step: '9' });
  await page.reload();
  assert.deepEqual([await stepNumber(pane), await pane.locator('.say').textContent()], [9, said]);
  assert.equal(await pane.locator('.log-list [aria-pressed=true] .letter').textContent(), 'B');

  // The host outlasts a lesson that lacks it.
  for (const [lesson, shown] of [['two clicks', /^Browser/], ['await', /^Node/]]) {
    await page.getByRole('link', { name: lesson }).click();
    await page.locator('#tour [aria-current]', { hasText: lesson }).waitFor();
    assert.match(await pane.getAttribute('aria-label'), shown);
    assert.equal(await stepNumber(pane), 1);
  }

  const follow = (hash) => page.evaluate((address) => void (location.hash = address), hash);
  await follow('lesson=await&step=3,5');
  await eventually(() => page.getByRole('slider').evaluateAll((sliders) => sliders.map(({ value }) => value)), ['3', '5']);
  await follow('lesson=await&host=bun&log=Q');
  await eventually(() => texts(page, '#faults p'), ['This page has no host called “bun”.', 'This page has no schedule for the log “Q” that the link names.']);
  await follow('lesson=awiat');
  await page.getByText('no lesson called “awiat”').waitFor();
  assert.equal(await page.locator('.pane').count(), 0);
}));

test('a step that the address has yet to get does not overwrite a link', onPage('tour.html#lesson=await&host=browser', async (page) => {
  await page.evaluate(() => {
    // The second step waits for a timer, which is overdue by the time that the link is followed.
    for (let step = 0; step < 2; step++) document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
    for (const end = performance.now() + 500; performance.now() < end;);
    location.hash = 'lesson=await&host=browser&step=7';
  });
  await eventually(() => stepNumber(page.locator('.pane:visible')), 7);
}));

test('the answer stays hidden while the reader guesses, and a mistake leads to its step', onPage('tour.html#host=browser', async (page) => {
  const pane = page.locator('.pane:visible');
  const chips = pane.getByLabel('Lines to place').getByRole('button');
  await page.keyboard.press('Space');
  await chips.first().press('ArrowRight');
  assert.equal(await chips.nth(1).evaluate((chip) => chip === document.activeElement), true);
  assert.equal(await stepNumber(pane), 1);
  assert.equal(await pane.locator('.log-list').isVisible(), false);
  await chips.first().dblclick();
  assert.equal(await pane.locator('.placed button').count(), 1);

  assert.match(await predict(pane, ['script starts', 'script ends', 'timer']), /Next comes first then, not timer/);
  await button(pane, 'Watch why').click();
  assert.equal(await pane.locator('.say').textContent(), 'It prints "first then".');
  assert.match(await pane.locator('.mistake').textContent(), /you guessed timer/);
  assert.deepEqual(await texts(pane, '.placed:visible code'), ['script starts', 'script ends', 'timer']);
}));

test('the script is under the listener that it calls', onPage('tour.html#lesson=two-clicks&step=2', async (page) => {
  assert.equal(await page.textContent('.say'), 'Now running: the click listener (line 3).');
  assert.deepEqual(await texts(page, '.queue.stack li'), ['click listener, line 3', 'script']);
}));

test('printed lines stay as they are, and an error shows with its line', onPage('odd.html#step=2', async (page) => {
  assert.equal(await page.textContent('.say'), 'It prints "a `b` c".');
  await page.keyboard.press('End');
  assert.match(await page.textContent('.console .error'), /^Uncaught ReferenceError.* \(line 3\)$/);
  await button(page, 'Predict first').click();
  assert.match(await predict(page, ['a `b` c', 'empty line']), /^✓ Permitted/);
}));

test('a program that takes random numbers shows the logs that were found', onPage('random.html', async (page) => {
  assert.match(await page.textContent('.pane .notice'), /^There may be more logs: .*Math.random/);
  await page.keyboard.press('l');
  await page.keyboard.press('End');
  assert.deepEqual(await texts(page, '.console li'), ['tails']);
}));

test('hosts stand side by side, and keys go to the one in focus', onPage('tour.html', async (page) => {
  const [browser, node] = await page.locator('.pane').all();
  assert.equal((await browser.boundingBox()).y, (await node.boundingBox()).y);
  await page.keyboard.press('ArrowRight');
  await node.getByRole('slider').press('ArrowRight');
  assert.deepEqual([await stepNumber(browser), await stepNumber(node)], [2, 3]);
  for (const pane of [browser, node]) await assertAllInView(page, pane);
  await button(page, 'Browser').click();
  assert.equal(await node.isVisible(), false);
}, LAPTOP));

test('starvation shows the task that never runs', onPage('tour.html#lesson=starvation', async (page) => {
  assert.equal(await page.locator('.stuck').count(), 0);
  const verdict = await predict(page.locator('.pane').first(), ['script ends', 'polling', 'timer']);
  assert.match(verdict, /^✕ Not printed\. You have 2 lines right\. timer has still not come/);
  await page.locator('#title').press('End');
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
  assert.match(await page.textContent('.listing'), /spawn/);
}));
