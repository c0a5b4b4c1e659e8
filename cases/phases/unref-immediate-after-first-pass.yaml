title: An unreferenced immediate set by a timer of the very first pass runs
rules: [loop-phases, timer-handles]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    console.log('timer');
    setImmediate(() => console.log('unref immediate')).unref();
  }, 1);
  spin(5);
expect:
  node: [timer, unref immediate]
