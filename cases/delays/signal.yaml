title: A timeout signal waits for its whole delay
notes: Clocks round, so 3 ms are allowed for.
rules: [minimum-delay, abort-signals]
source: |
  const start = Date.now();
  const report = () => console.log(Date.now() - start >= 197 ? 'waited' : 'early');
  const signal = AbortSignal.timeout(200);
  // In Node, the signal's own timer does not keep the process alive.
  const keepAlive = setTimeout(() => signal, 5000);
  signal.addEventListener('abort', () => {
    report();
    clearTimeout(keepAlive);
  });
expect:
  browser: [waited]
  node@18+: [waited]
