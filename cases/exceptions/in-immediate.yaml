title: After an immediate throws, the next one runs before the drain
rules: [uncaught-exceptions, immediates]
basis: internal
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  setImmediate(() => {
    process.nextTick(() => console.log('tick'));
    throw new Error();
  });
  setImmediate(() => console.log('second'));
  setImmediate(() => console.log('third'));
expect:
  node: [uncaught, second, tick, third]
  node@10: [uncaught, second, third, tick]
