title: An immediate can abort a promise immediate of its own batch
rules: [promise-timers, immediates, abort-signals]
source: |
  const timers = require('timers/promises');
  const controller = new AbortController();
  setImmediate(() => controller.abort());
  timers.setImmediate(null, { signal: controller.signal }).then(() => console.log('fulfilled'), () => console.log('aborted'));
  setImmediate(() => console.log('last'));
expect:
  node@18+: [aborted, last]
