title: After a tick throws, the rest of the drain can wait behind another callback
rules: [uncaught-exceptions, tick-drain]
basis: internal
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  setImmediate(() => {
    process.nextTick(() => { throw new Error(); });
    process.nextTick(() => console.log('second tick'));
    Promise.resolve().then(() => console.log('microtask'));
  });
  setImmediate(() => console.log('next immediate'));
expect:
  node: [uncaught, next immediate, second tick, microtask]
  node@10: [next immediate, uncaught, second tick, microtask]
