title: With only unreferenced work the loop never starts, even for an overdue timer
rules: [timer-handles, process-exit]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => console.log('timer'), 1).unref();
  setImmediate(() => console.log('immediate')).unref();
  process.on('exit', () => console.log('exit'));
  spin(5);
expect:
  node: [exit]
