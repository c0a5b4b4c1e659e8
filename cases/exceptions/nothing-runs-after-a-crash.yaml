title: No tick or microtask runs after an exception that nothing handles
rules: [uncaught-exceptions]
source: |
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('microtask'));
  console.log('throwing');
  throw new Error();
expect:
  node: {log: [throwing], end: exit, code: 1}
