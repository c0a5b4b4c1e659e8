title: scheduler.wait is a timer, even for a delay of zero
rules: [promise-timers, timer-lists]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  const { scheduler } = require('timers/promises');
  setTimeout(() => console.log('timer before'), 1);
  scheduler.wait(0).then(() => console.log('wait'));
  setTimeout(() => console.log('timer after'), 1);
  setImmediate(() => console.log('immediate'));
  spin(5);
expect:
  node@18+: [timer before, wait, timer after, immediate]
