title: A restarted loop begins with timers
rules: [process-exit, loop-phases]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  process.once('beforeExit', () => {
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('timer'), 1);
    spin(5);
  });
expect:
  node: [timer, immediate]
