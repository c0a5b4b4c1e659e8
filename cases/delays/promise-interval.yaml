title: A promised interval waits for its period
notes: Clocks round, so 3 ms are allowed for.
rules: [minimum-delay, promise-timers]
source: |
  const { setInterval: every } = require('node:timers/promises');
  const start = Date.now();
  const report = () => console.log(Date.now() - start >= 197 ? 'waited' : 'early');
  (async () => {
    for await (const _ of every(200)) break;
    report();
  })();
expect:
  node@18+: [waited]
