title: A promised timeout waits for its whole delay
notes: Clocks round, so 3 ms are allowed for.
rules: [minimum-delay, promise-timers]
source: |
  const { setTimeout: sleep } = require('node:timers/promises');
  const start = Date.now();
  const report = () => console.log(Date.now() - start >= 197 ? 'waited' : 'early');
  sleep(200).then(report);
expect:
  node@18+: [waited]
