title: A posted task waits for its whole delay, whatever its priority
notes: Clocks round, so 3 ms are allowed for.
rules: [minimum-delay]
source: |
  const start = Date.now();
  const report = () => console.log(Date.now() - start >= 197 ? 'waited' : 'early');
  scheduler.postTask(report, { delay: 200, priority: 'user-blocking' });
expect:
  browser: [waited]
