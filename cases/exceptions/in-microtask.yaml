title: After a queueMicrotask callback throws, the other microtasks go on, ahead of ticks
rules: [uncaught-exceptions, promise-jobs]
basis: internal
source: |
  process.on('uncaughtException', () => {
    console.log('uncaught');
    process.nextTick(() => console.log('tick from handler'));
  });
  queueMicrotask(() => { throw new Error(); });
  queueMicrotask(() => console.log('next microtask'));
expect:
  node@18+: [uncaught, next microtask, tick from handler]
