// The reports that report.mjs opens.

import { HOSTILE, loopcheck, save } from './support.mjs';

const GOOD = { log: ['tick', 'timer'], end: 'idle' };
const BAD = { log: ['timer', 'tick'], end: 'idle' };
const FAILURE = {
  observed: [{ ...GOOD, count: 3 }, { ...BAD, count: 1, unexpected: true }],
  divergence: { line: 1, found: 'timer', possible: [], rule: 'tick-drain' },
};
const LATE_TICKS = { name: 'late-ticks', title: 'Runs `nextTick` late.', notes: 'Since its rewrite.', url: 'https://example.test/bug/7' };
const DETAILS = {
  pass: { observed: [{ ...GOOD, count: 4 }] },
  fail: FAILURE,
  known: { ...FAILURE, baseline: 'Drains late.', cause: LATE_TICKS },
  inconclusive: { observed: [{ ...BAD, count: 5, stall_ms: 40 }] },
  unsupported: { reason: 'it lacks BroadcastChannel' },
};

/** Results in which each case has a verdict for each engine, and perhaps a basis and more fields. */
function results(engines, cases, { version = '1.0', started = 0 } = {}) {
  const entries = Object.entries(cases);
  return JSON.stringify({
    format: 1,
    started_ms: started,
    engines: engines.map((id) => ({ id, version, host: id === 'model' ? undefined : 'node@24' })),
    cases: entries.map(([id, [, , fields]]) => (
      { id, path: `builtin:${id}`, title: `About ${id}`, source: `run('source of ${id}');`, rules: ['loop-phases'], ...fields })),
    results: entries.flatMap(([id, [verdicts, basis]]) => verdicts.map((verdict, engine) => (
      { case: id, engine: engines[engine], host: 'node@24', verdict, basis, expected: { any_of: [GOOD] }, ...DETAILS[verdict] }))),
  });
}

const ENGINES = ['model', 'node', 'bun'];
const CASES = {
  'ticks/agreed': [['pass', 'pass', 'pass'], 'standard', { title: 'About `await`', notes: 'See https://example.test/a?b=1.' }],
  'ticks/listed': [['pass', 'pass', 'known'], 'internal', { files: { 'helper.cjs': 'exports.inAttachment = 1;' } }],
  'ticks/split': [['pass', 'pass', 'fail'], 'standard', { html: '<p id="in-markup">' }],
  'timers/both-wrong': [['pass', 'fail', 'known'], 'documented'],
  'timers/unjudged': [['pass', 'inconclusive', 'unsupported'], 'documented', { recorded: { engine: 'node', version: '24.1.0', runs: 60 } }],
};
save('small.json', results(ENGINES, CASES));
loopcheck(['report', 'small.json', '--out', 'small.html']);

save('unmodelled.json', results(['model', 'node'], { 'workers/exit': [['unsupported', 'pass']] }));
loopcheck(['report', 'unmodelled.json', '--out', 'unmodelled.html']);

const EARLIER = { ...CASES, 'ticks/agreed': [['pass', 'pass', 'fail'], 'standard'], 'ticks/split': [['pass', 'pass', 'pass'], 'standard'] };
for (let n = 0; n < 60; n++) EARLIER[`old/case-${n}`] = [['pass']];
save('earlier.json', results(ENGINES, EARLIER, { version: '0.9', started: Date.UTC(2020, 5, 15, 12) }));
loopcheck(['report', 'small.json', '--against', 'earlier.json', '--out', 'compared.html'], 1);

const manyEngines = Array.from({ length: 10 }, (_, n) => `engine-${n}`);
const manyCases = Array.from({ length: 2000 }, (_, n) => (
  [`topic-${n % 40}/case-${n}`, [manyEngines.map((_, engine) => (n % 100 === engine ? 'fail' : 'pass'))]]));
save('large.json', results(manyEngines, Object.fromEntries(manyCases)));
loopcheck(['report', 'large.json', '--out', 'large.html']);

const inJson = JSON.stringify(`${HOSTILE}\u001b`).slice(1, -1);
save('hostile.json', results(['WORD', 'bun'], { 'WORD/a#b&c=d%': [['pass', 'known']] })
  .replace(/WORD|timer|Drains|Since|late-ticks/g, inJson).replace('https://example.test', 'javascript:void'));
loopcheck(['report', 'hostile.json', '--out', 'hostile.html']);

// A whole run, on a Node whose ticks come late. The names and a printed line are awkward on purpose.
export const AWKWARD_CASE = "it's $(late); `x`.yaml";
save('late.cjs', 'process.nextTick = setImmediate;');
save('my engines.yaml', 'engines: {late: {base: node, host: node@24, preload: ./late.cjs}}');
save(AWKWARD_CASE, `source: |
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('a \`tick\`'));
  console.log('script');
expect:
  node: [script, 'a \`tick\`', immediate]
`);
loopcheck(['run', AWKWARD_CASE, '--config', 'my engines.yaml', '--engine', 'late', '--out', 'run.json'], 1);
loopcheck(['report', 'run.json', '--out', 'run.html']);
