// The executor on real Chromium.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

import { ms } from './measure.mjs';

/** Six widgets each hear from a source of their own and render again, in every order. */
const SCHEDULES = 720;

/** @type {import('./measure.mjs').Measure} */
export function reactSchedules(bench) {
  for (const name of ['react', 'react-dom']) {
    const folder = dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
    cpSync(join(folder, 'umd', `${name}.production.min.js`), join(bench.folder, `${name}.min.js`));
  }
  cpSync(join(import.meta.dirname, 'fixtures', 'react-widgets.html'), join(bench.folder, 'page.html'));
  const [own] = bench.medianTimes(() => {
    const [finding] = bench.loopcheck(['check', 'page.html', '--max-samples', '1', '--jobs', '2', '--timeout', '300']);
    assert.deepEqual([finding.verdict, finding.coverage.schedules], ['passed', SCHEDULES]);
  });
  const rate = (1000 * SCHEDULES) / own;
  const work = `\`check\` on Chromium, a page on React 18's production build with ${SCHEDULES} orders, on two cores`;
  return [{
    work,
    measured: `${ms(own)}, with the start of the browsers`,
    result: `${rate.toFixed(0)} schedules a second`,
    target: '40 or more',
    met: rate >= 40,
  }];
}
