import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import { test } from 'node:test';
import { AWKWARD_CASE } from './report-samples.mjs';
import { HOSTILE, PHONE, SMALL_PHONE, assertFitsTheWidth, assertKeepsTheTheme, button, eventually, folder, onPage, texts } from './support.mjs';

const FAILING = ['ticks/listed', 'ticks/split', 'timers/both-wrong'];

const listed = (page) => texts(page, '#matrix tbody small');
const link = (within, name) => within.getByRole('link', { name, exact: typeof name === 'string' });
const rowLink = (page, id) => page.locator(`#matrix a[data-case="${id}"]`);
const hash = (page) => page.evaluate(() => location.hash);
const focusedCase = (page) => page.evaluate(() => document.activeElement.dataset.case);

/** Goes to another address as a reader would by typing it, and waits until the page has acted on it. */
function typeAddress(page, address) {
  return page.evaluate((wanted) => new Promise((resolve) => {
    addEventListener('hashchange', () => resolve(), { once: true });
    location.hash = wanted;
  }), address);
}

/** Presses Back, and waits until the page has acted on it. */
function goBack(page) {
  return page.evaluate(() => new Promise((resolve) => {
    addEventListener('popstate', () => resolve(), { once: true });
    history.back();
  }));
}

async function closeCase(page) {
  await page.keyboard.press('Escape');
  await page.locator('#sheet').waitFor({ state: 'hidden' });
}

/** Whether nothing covers the middle of the element, and it is within the window. */
function isInSight(locator) {
  return locator.evaluate((element) => {
    const { left, top, width, height } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  });
}

test('the page leads with ranked causes, and each opens its cases', onPage('small.html', async (page) => {
  assert.equal(await page.locator('main > section').first().getAttribute('id'), 'causes');
  await typeAddress(page, 'engine=bun&show=failures');
  assert.ok(await isInSight(page.locator('#causes h3')));
  assert.deepEqual(await texts(page, '#causes h3'), ['bun 2 causes of 3 failing cases']);
  // A standard's order outranks a larger count.
  assert.deepEqual(await texts(page, '#causes .facts > :is(strong, .tag)'), ['1 case', '1 new', 'standard', '2 cases', 'documented']);
  assert.equal(await page.locator('#matrix .remark').first().textContent(), 'bun: Runs nextTick late.');

  await link(page, 'Runs nextTick late.').click();
  assert.deepEqual(await listed(page), ['ticks/listed', 'timers/both-wrong']);
  assert.match(await page.textContent('#chosen-cause'), /Since its rewrite\..*tick-drain/);
  assert.ok(await isInSight(link(page, 'https://example.test/bug/7')));

  await goBack(page);
  assert.equal(await page.textContent(':focus'), 'Runs nextTick late.');
  await page.selectOption('#cause-basis', 'internal');
  assert.deepEqual(await texts(page, '#causes .facts > :is(strong, .tag)'), ['1 case', 'internal']);
  assert.deepEqual(await listed(page), ['ticks/listed']);
}));

test('every score and count agrees with the cases that it links to', onPage('small.html', async (page) => {
  assert.deepEqual(await texts(page, '#engine-scores .score'), ['100.0%', '66.6%', '33.3%']);
  assert.deepEqual(await texts(page, '#engine-scores tr:last-child .by-basis'), ['50.0%', '0.0%', '0.0%']);
  assert.deepEqual(await texts(page, '#engine-scores tr:last-child .count'), ['1', '1', '2', '1', '0']);
  assert.deepEqual(await texts(page, '#topic-scores td a'), ['3/3', '3/3', '✕1/3', '2/2', '✕0/1 (1)', '≠0/1 (1)']);
  const totals = ['3 cases failing', '2 cases with a new failure', '2 cases with a known failure', '1 case not judged on some engine'];
  assert.deepEqual(await texts(page, '#totals a'), totals);

  for (const count of await page.locator('#totals a, #engine-scores tr:last-child .count a').all()) {
    await count.click();
    assert.equal((await listed(page)).length, parseInt(await count.textContent()));
  }
  await page.locator('#engine-scores').getByText('50.0%').click();
  assert.deepEqual(await listed(page), ['ticks/split']);
  await link(page, 'timers').click();
  assert.deepEqual(await listed(page), ['timers/both-wrong', 'timers/unjudged']);
  for (const name of ['timers', 'bun']) {
    assert.equal(await link(page, name).evaluate((element) => getComputedStyle(element).textDecorationLine), 'underline');
  }
}));

test('filters narrow the list, and the model takes no side', onPage('small.html', async (page) => {
  await button(page, /^Failures/).click();
  assert.deepEqual(await listed(page), FAILING);
  await button(page, /^Engines disagree/).click();
  assert.deepEqual(await listed(page), ['ticks/listed', 'ticks/split']);
  await button(page, /^Not judged/).click();
  assert.deepEqual(await listed(page), ['timers/unjudged']);

  await link(page, 'Clear the filters').click();
  await page.selectOption('#cause', 'bun/late-ticks');
  await page.selectOption('#basis', 'documented');
  await page.reload();
  await eventually(() => listed(page), ['timers/both-wrong']);

  await typeAddress(page, 'engine=Bun&show=failures');
  assert.deepEqual(await texts(page, '#unknown p'), ['No such engine: “Bun”. This report has: model, node, bun.']);
  assert.ok(await isInSight(page.locator('#unknown p')));
  for (const part of ['engine', 'topic', 'basis', 'cause', 'verdict', 'change', 'show']) {
    await typeAddress(page, `${part}=absent`);
    assert.match(await page.textContent('#unknown'), /^No such \w+: “absent”/);
    assert.deepEqual(await listed(page), []);
  }
}));

test('search covers all that a case shows', onPage('small.html', async (page) => {
  await page.keyboard.press('/');
  await page.keyboard.type('SOURCE tick-drain');
  assert.deepEqual(await listed(page), FAILING);
  const found = {
    inAttachment: ['ticks/listed'],
    'helper.cjs': ['ticks/listed'],
    'in-markup': ['ticks/split'],
    'lacks BroadcastChannel': ['timers/unjudged'],
    'Drains late.': ['ticks/listed', 'timers/both-wrong'],
    rewrite: ['ticks/listed', 'timers/both-wrong'],
    processTicksAndRejections: FAILING,
    'builtin:ticks/split': ['ticks/split'],
    absent: [],
  };
  for (const [words, ids] of Object.entries(found)) {
    await page.fill('#search', words);
    assert.deepEqual(await listed(page), ids, words);
  }
  assert.equal(await page.textContent('#shown'), 'No case matches.');
}));

test('a link opens one case in full, led by the chosen engine', onPage('small.html#case=builtin:ticks/split', async (page) => {
  assert.equal(await page.textContent('#case .listing li'), "run('source of ticks/split');");
  assert.deepEqual(await texts(page, '.diff li'), ['+ timer', '  tick', '− timer']);
  assert.deepEqual(await texts(page, '.logs > li'), ['Aticktimer', 'Btimertick']);
  assert.deepEqual(await texts(page, '.bars:not(.listed) li'), ['A4 runs', 'A3 runs', 'B1 run, not expected']);
  assert.equal(await page.textContent('.finding .rule-id'), 'tick-drain');
  assert.match(await page.getAttribute('.finding .rule a', 'href'), /^https:/);
  // These results record neither arguments nor steps, as those of the first release do not.
  assert.equal(await page.textContent('.command code'), 'loopcheck run --engine bun --host node@24 --no-baseline -- builtin:ticks/split');
  assert.deepEqual(await texts(page, '.parting td'), ['tick', 'timer']);

  await typeAddress(page, 'case=timers/both-wrong');
  assert.deepEqual(await texts(page, '.who strong'), ['node', 'bun']);
  await typeAddress(page, 'case=timers/both-wrong&engine=bun');
  assert.deepEqual(await texts(page, '.who strong'), ['bun', 'node']);
  assert.match(await page.textContent('.finding'), /Cause: Runs nextTick late\. \(2 cases\).*Baseline: Drains late\./);

  await typeAddress(page, 'case=ticks/agreed');
  assert.equal(await page.getAttribute('#case > p a', 'href'), 'https://example.test/a?b=1');
  assert.deepEqual(await texts(rowLink(page, 'ticks/agreed'), 'code'), ['await']);
  await typeAddress(page, 'case=absent');
  assert.equal(await page.textContent('#case-title'), 'This report has no such case.');
}));

test('our words are explained on the page, and again in a case that a link opens', onPage('small.html', async (page) => {
  await page.getByText('What the marks mean').click();
  const explained = (within) => texts(page, `${within} .definition dfn:visible`);
  assert.deepEqual(await explained('main'), ['baseline', 'host', 'model', 'stall']);
  await typeAddress(page, 'case=ticks/listed');
  assert.deepEqual(await explained('#case'), ['baseline', 'model', 'host']);
  await typeAddress(page, 'case=timers/unjudged');
  assert.deepEqual(await explained('#case'), ['stall', 'host', 'model']);
}));

test('recorded cases, and those that the model cannot run, are marked', onPage('small.html#case=timers/unjudged', async (page) => {
  assert.deepEqual(await texts(page, '#matrix .tag'), ['recorded']);
  assert.match(await page.textContent('.caveat'), /recorded from 60 runs of node 24\.1\.0/);
  await page.goto(new URL('unmodelled.html#case=workers/exit', page.url()).href);
  assert.deepEqual(await texts(page, '#matrix .tag'), ['unmodelled']);
  assert.match(await page.textContent('.caveat'), /The model cannot run this case/);
}));

test('a failure has a command that reruns it, and steps to where the logs part', onPage('run.html', async (page) => {
  await page.locator('#matrix a').click();
  await button(page, 'Copy').click();
  await page.locator('.command [role=status]:not(:empty)').waitFor();
  const command = await page.textContent('.command code');
  assert.equal(await page.evaluate(() => String(getSelection())), command);
  const env = { ...process.env, PATH: dirname(process.env.LOOPCHECK) + delimiter + process.env.PATH };
  const rerun = spawnSync('sh', ['-c', command], { cwd: folder, env, encoding: 'utf8' });
  assert.deepEqual([rerun.status, rerun.stderr], [1, '']);
  assert.ok(rerun.stdout.includes(`FAIL ${AWKWARD_CASE} on late`), rerun.stdout);

  const reached = () => texts(page, '.two-logs tbody tr:not(.pending) td');
  assert.match(await page.textContent('.position'), /^Step 1 of/);
  assert.deepEqual(await reached(), []);
  while ((await reached()).length === 0) await button(page, 'Step forward').click();
  assert.deepEqual(await reached(), ['script', 'script']);
  assert.equal(await page.textContent('.walkthrough [aria-current=true]'), "console.log('script');");
  assert.equal(await page.locator('.walkthrough .notice').count(), 0);

  await button(page, 'To where they part').click();
  assert.deepEqual(await reached(), ['script', 'script', 'a `tick`', 'immediate']);
  assert.match(await page.textContent('.walkthrough .notice'), /^The logs part at line 2\. The right order prints a `tick`, but late printed immediate\./);
  assert.match(await page.textContent('.summary'), /a `tick`/);
  assert.match(await page.textContent('.waiting'), /line 1/, 'the immediate still waits');
  await page.keyboard.press('ArrowLeft');
  assert.deepEqual(await reached(), ['script', 'script']);
  await assertFitsTheWidth(page, '#sheet');
}, SMALL_PHONE));

test('a comparison tells of the earlier run, and marks and filters its changes', onPage('compared.html', async (page) => {
  assert.match(await page.textContent('#changes'), /The earlier run: June 1[56], 2020/);
  assert.equal(await page.textContent('.earlier-scores li:last-child'), 'bun 33.3% at 0.9 → 33.3% at 1.0');
  assert.equal(await page.textContent('.earlier-scores li:nth-child(2)'), 'node 66.6% at 0.9 → 66.6% at 1.0');
  assert.deepEqual(await texts(page, '#matrix .tag:is(.fixed, .regressed)'), ['fixed on bun, was fail', 'regressed on bun, was pass']);
  await page.getByText('60 gone').click();
  await button(page, '10 more').click();
  assert.equal(await page.locator('#changes-gone li').count(), 60);

  await link(page, 'Show only the regressed cases').click();
  assert.deepEqual(await listed(page), ['ticks/split']);
  await page.selectOption('#change', 'any');
  assert.deepEqual(await listed(page), ['ticks/agreed', 'ticks/split']);

  await link(page, 'ticks/split').click();
  assert.equal(await page.textContent('#case .tags'), 'regressed on bun, was pass');
  await closeCase(page);
  assert.equal(await hash(page), '#change=any');
  assert.equal(await page.textContent(':focus'), 'ticks/split');
}));

test('Back leads to the view before, whatever cases were opened since', onPage('small.html', async (page) => {
  await button(page, /^Failures/).click();
  await page.selectOption('#engine', 'bun');
  await page.locator('#search').pressSequentially('source');
  for (const id of [...FAILING, FAILING[0]]) {
    await rowLink(page, id).click();
    await closeCase(page);
  }
  await rowLink(page, 'ticks/split').click();
  const addresses = [];
  for (let step = 0; step < 4; step++) {
    await goBack(page);
    addresses.push(await hash(page));
  }
  assert.deepEqual(addresses, ['#show=failures&engine=bun&q=source', '#show=failures&engine=bun', '#show=failures', '']);
  assert.deepEqual([await page.isVisible('#sheet'), await page.inputValue('#search'), (await listed(page)).length], [false, '', 5]);
  assert.ok(await isInSight(page.locator('#show-failures:focus')));
}));

test('the focus returns to the row of the case that was open, and stays in sight', onPage('large.html#case=topic-11/case-11', async (page) => {
  await closeCase(page);
  assert.equal(await focusedCase(page), 'topic-11/case-11');
  assert.ok(await isInSight(page.locator(':focus')));

  await page.keyboard.press('Enter');
  await page.locator('#sheet').waitFor();
  for (let step = 0; step < 30; step++) await page.keyboard.press('ArrowRight');
  const last = (await page.textContent('#case-id')).replace('builtin:', '');
  assert.notEqual(last, 'topic-11/case-11');
  await closeCase(page);
  assert.equal(await focusedCase(page), last);

  for (let step = 0; step < 12; step++) {
    await eventually(() => isInSight(page.locator(':focus')), true);
    await page.keyboard.press('Shift+Tab');
  }
}, { viewport: { width: 1280, height: 400 } }));

test('only a click on the backdrop closes a case', onPage('small.html#show=failures&topic=ticks', async (page) => {
  const backs = () => page.evaluate(() => window.backs);
  await page.evaluate(() => {
    window.backs = 0;
    const back = history.back.bind(history);
    history.back = () => back(window.backs++);
  });
  await rowLink(page, 'ticks/split').click();
  // Firefox's driver tells a double click by its timing, so the second half of one is dispatched by hand.
  for (const type of ['mousedown', 'mouseup', 'click']) await page.dispatchEvent('#sheet', type, { detail: 2, clientX: 5 });
  const title = await page.locator('#case-title').boundingBox();
  await page.mouse.move(title.x + title.width / 2, title.y + 5);
  await page.mouse.down();
  await page.mouse.move(5, title.y + 5, { steps: 2 });
  await page.mouse.up();
  assert.deepEqual([await backs(), await page.isVisible('#sheet')], [0, true]);
  await page.mouse.click(5, 300);
  await page.locator('#sheet').waitFor({ state: 'hidden' });
  assert.equal(await backs(), 1);
}));

test('the theme follows the system until the reader picks one, and survives a reload', onPage('small.html', assertKeepsTheTheme, { colorScheme: 'dark' }));

test('2,000 cases are built a page at a time, and a phone shows what fails', onPage('large.html', async (page) => {
  assert.equal(await page.textContent('#shown'), 'Showing 100 of 2,000 cases.');
  await page.locator('#shown').evaluate((element) => element.scrollIntoView());
  await page.getByText('Showing 200 of').waitFor();
  assert.equal(await button(page, /^Failures/).textContent(), 'Failures 200');

  await page.fill('#search', 'case-1909');
  const row = page.locator('#matrix tbody tr');
  await row.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  for (const part of ['small', '.mark.fail', '[data-verdict=fail] .engine-name']) assert.ok(await isInSight(row.locator(part)), part);
  assert.equal(await row.locator('[data-verdict=fail]').textContent(), '✕engine-9');
  for (const box of ['html', '#engines .scroller', '#topics .scroller', '#matrix']) await assertFitsTheWidth(page, box);
}, PHONE));

test('markup and control characters stay text, even on a small phone', onPage('hostile.html', async (page) => {
  await assertFitsTheWidth(page);
  await page.locator('#causes li a').click();
  await assertFitsTheWidth(page);
  await page.locator('#matrix a').press('Enter');
  await page.locator('#sheet').waitFor();
  assert.equal(await page.textContent('#case-title'), `About ${HOSTILE}\\u{1b}/a#b&c=d%`);
  assert.equal(await page.textContent('.diff .observed'), `+ ${HOSTILE}\\u{1b}`);
  assert.equal(await page.locator('img, a[href^=javascript], .command').count(), 0);
  await assertFitsTheWidth(page, '#sheet');
}, SMALL_PHONE));
