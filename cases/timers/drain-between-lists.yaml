title: Ticks and microtasks run between two lists of timers, on every version
rules: [timer-drain, tick-drain]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    Promise.resolve().then(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
  }, 1);
  setTimeout(() => console.log('next list'), 2);
  spin(8);
expect:
  node: [tick, microtask, next list]
