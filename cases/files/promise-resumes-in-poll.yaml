title: Code after an awaited file call runs in a microtask of the poll phase
rules: [thread-pool, tick-drain]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  (async () => {
    await require('fs/promises').stat(__filename);
    setTimeout(() => console.log('timer'), 1);
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('microtask'));
    spin(5);
  })();
expect:
  node@18+: [microtask, tick, immediate, timer]
