title: A finished file request waits for ticks, microtasks and overdue timers
rules: [thread-pool, tick-drain]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  require('fs').stat(__filename, () => console.log('stat'));
  setTimeout(() => console.log('timer'), 1);
  Promise.resolve().then(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
  spin(10);
expect:
  node: [tick, microtask, timer, stat]
