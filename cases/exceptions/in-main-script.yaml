title: A handled exception in the main script is followed by the usual drain
rules: [uncaught-exceptions, tick-drain]
basis: internal
notes: >-
  On Node 10 the exception skips that drain.
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => console.log('timer'), 1);
  Promise.resolve().then(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
  spin(5);
  throw new Error();
expect:
  node: [uncaught, tick, microtask, timer]
  node@10: [uncaught, timer, tick, microtask]
