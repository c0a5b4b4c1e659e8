title: Overdue timers of different delays all run before an immediate that the first one sets
rules: [timer-lists, loop-phases]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    console.log('1 ms');
    setImmediate(() => console.log('immediate'));
  }, 1);
  setTimeout(() => console.log('3 ms'), 3);
  spin(10);
expect:
  node: ['1 ms', '3 ms', immediate]
