title: An interval that has rejoined its list can be cleared by its own microtask, with clearTimeout
rules: [interval-restart, timer-handles]
basis: documented
source: |
  const interval = setInterval(() => {
    console.log('round');
    Promise.resolve().then(() => clearTimeout(interval));
  }, 1);
  process.on('exit', () => console.log('exit'));
expect:
  node: [round, exit]
