title: The timers of `node:timers` wait for their whole delay
notes: Clocks round, so 3 ms are allowed for.
rules: [minimum-delay]
source: |
  const timers = require('timers');
  const start = Date.now();
  const report = () => console.log(Date.now() - start >= 197 ? 'waited' : 'early');
  timers.setTimeout(report, 200);
  const interval = timers.setInterval(() => {
    report();
    timers.clearInterval(interval);
  }, 200);
expect:
  node: [waited, waited]
