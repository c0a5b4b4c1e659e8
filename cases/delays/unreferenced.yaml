title: An unreferenced timer waits for its whole delay
notes: Clocks round, so 3 ms are allowed for.
rules: [minimum-delay]
source: |
  const start = Date.now();
  const report = () => console.log(Date.now() - start >= 197 ? 'waited' : 'early');
  const keepAlive = setTimeout(() => {}, 5000);
  setTimeout(() => {
    report();
    clearTimeout(keepAlive);
  }, 200).unref();
expect:
  node: [waited]
