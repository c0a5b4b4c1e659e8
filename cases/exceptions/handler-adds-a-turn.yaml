title: A handled exception gives the loop one more turn, in which unreferenced work runs
rules: [uncaught-exceptions, timer-handles]
basis: internal
notes: >-
  Node sets an empty immediate after the handler.
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  setImmediate(() => console.log('unref immediate')).unref();
  throw new Error();
expect:
  node: [uncaught, unref immediate]
