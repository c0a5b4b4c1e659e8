import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOSTILE, PHONE, assertFitsTheWidth, assertKeepsTheTheme, button, loopcheck, onPage, save, texts } from './support.mjs';

const GOOD = { log: ['tick', 'timer'], end: 'idle' };
const BAD = { log: ['timer', 'tick'], end: 'idle' };

/** Results in which each case has a verdict for each engine. */
function results(engines, verdictsByCase) {
  const cases = Object.entries(verdictsByCase);
  const failure = {
    observed: [{ ...GOOD, count: 3 }, { ...BAD, count: 1, unexpected: true }],
    divergence: { line: 1, found: 'timer', possible: [], rule: 'tick-drain' },
  };
  const details = { pass: { observed: [{ ...GOOD, count: 4 }] }, fail: failure, known: { ...failure, baseline: 'Drains late.' } };
  return JSON.stringify({
    format: 1,
    engines: engines.map((id) => ({ id, version: '1.0', host: 'node@24' })),
    cases: cases.map(([id]) => ({ id, title: `About ${id}`, source: `run('source of ${id}');`, rules: ['loop-phases'] })),
    results: cases.flatMap(([id, verdicts]) => verdicts.map((verdict, engine) => (
      { case: id, engine: engines[engine], host: 'node@24', verdict, expected: { any_of: [GOOD] }, ...details[verdict] }))),
  });
}

const verdicts = {
  'ticks/agreed': ['pass', 'pass'],
  'ticks/split': ['pass', 'fail'],
  'timers/both-wrong': ['known', 'fail'],
  'timers/unjudged': ['inconclusive', 'unsupported'],
};
save('small.json', results(['node', 'bun'], verdicts));
save('earlier.json', results(['node', 'bun'], { ...verdicts, 'ticks/split': ['pass', 'pass'] }));
loopcheck(['report', 'small.json', '--against', 'earlier.json', '--out', 'small.html'], 1);

const engines = Array.from({ length: 10 }, (_, n) => `engine-${n}`);
const many = Array.from({ length: 5000 }, (_, n) => [`topic-${n % 40}/case-${n}`, engines.map((_, e) => (n % 100 === e ? 'fail' : 'pass'))]);
save('large.json', results(engines, Object.fromEntries(many)));
loopcheck(['report', 'large.json', '--out', 'large.html']);

const inJson = JSON.stringify(`${HOSTILE}\u001b`).slice(1, -1);
save('hostile.json', results(['WORD', 'bun'], { 'WORD/a#b&c=d%': ['pass', 'known'] }).replace(/WORD|timer|Drains/g, inJson));
loopcheck(['report', 'hostile.json', '--out', 'hostile.html']);

const listed = (page) => texts(page, '#matrix tbody small');

test('scores keep what was not judged apart from passes', onPage('small.html', async (page) => {
  assert.deepEqual(await texts(page, '#engine-scores .score'), ['66.6%', '33.3%']);
  assert.deepEqual(await texts(page, '#engine-scores tr:last-child .count'), ['1', '2', '0', '1', '0', '0']);
  assert.deepEqual(await texts(page, '#topic-scores td'), ['2/2', '✕1/2', '≠0/1 (1)', '✕0/1 (1)']);
  assert.match(await page.textContent('#changes'), /1 regressed.*ticks\/split/);
}));

test('filters and search narrow the matrix, and survive a reload', onPage('small.html', async (page) => {
  await button(page, /^Failures/).click();
  assert.deepEqual(await listed(page), ['ticks/split', 'timers/both-wrong']);
  await button(page, /^Engines disagree/).click();
  assert.deepEqual(await listed(page), ['ticks/split']);
  await button(page, /^Not judged/).click();
  assert.deepEqual(await listed(page), ['timers/unjudged']);

  await button(page, 'timers').click();
  await page.keyboard.press('/');
  await page.keyboard.type('SOURCE tick-drain');
  assert.deepEqual(await listed(page), ['timers/both-wrong']);
  await page.reload();
  assert.deepEqual(await listed(page), ['timers/both-wrong']);
  await page.fill('#search', 'absent');
  assert.equal(await page.textContent('#shown'), 'No case matches.');
}));

test('a link opens one case in full', onPage('small.html#case=ticks/split', async (page) => {
  assert.deepEqual(await texts(page, '#case .listing li'), ["run('source of ticks/split');"]);
  assert.deepEqual(await texts(page, '.diff li'), ['+ timer', '  tick', '− timer']);
  assert.deepEqual(await texts(page, '.logs > li'), ['Aticktimer', 'Btimertick']);
  assert.deepEqual(await texts(page, '.bars li'), ['A4 runs', 'A3 runs', 'B1 run, not expected']);
  assert.equal(await page.textContent('.finding .rule-id'), 'tick-drain');
  assert.match(await page.getAttribute('.finding .rule a', 'href'), /^https:/);
}));

test('keys open, walk and close cases', onPage('small.html', async (page) => {
  await page.getByRole('link', { name: 'About ticks/split' }).press('Enter');
  await page.locator('#sheet').waitFor();
  await page.keyboard.press('ArrowRight');
  assert.equal(await page.textContent('#case-title'), 'About timers/both-wrong');
  assert.match(await page.textContent('#case'), /Baseline: Drains late\./);
  await page.keyboard.press('Escape');
  await page.locator('#sheet').waitFor({ state: 'hidden' });
  assert.doesNotMatch(page.url(), /case=/);
  assert.equal(await page.textContent(':focus'), 'About ticks/split');
}));

test('the theme follows the system until the reader picks one, and survives a reload', onPage('small.html', assertKeepsTheTheme, { colorScheme: 'dark' }));

test('5,000 cases on 10 engines are built a page at a time, and all searched', onPage('large.html', async (page) => {
  assert.equal(await page.textContent('#shown'), 'Showing 100 of 5,000 cases.');
  await page.locator('#shown').scrollIntoViewIfNeeded();
  await page.getByText('Showing 200 of').waitFor();
  assert.equal(await button(page, /^Failures/).textContent(), 'Failures 500');
  await page.fill('#search', 'case-4999');
  assert.deepEqual(await listed(page), ['topic-39/case-4999']);
  await assertFitsTheWidth(page);
}, PHONE));

test('markup and control characters stay text, even on a phone', onPage('hostile.html', async (page) => {
  await assertFitsTheWidth(page);
  await page.locator('#matrix a').press('Enter');
  await page.locator('#sheet').waitFor();
  assert.equal(await page.textContent('#case-title'), `About ${HOSTILE}\\u{1b}/a#b&c=d%`);
  assert.equal(await page.textContent('.diff .observed'), `+ ${HOSTILE}\\u{1b}`);
  assert.equal(await page.locator('img').count(), 0);
  await assertFitsTheWidth(page, '#sheet');
}, PHONE));
