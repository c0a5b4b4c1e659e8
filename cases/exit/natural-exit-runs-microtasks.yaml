title: After a natural exit event microtasks run, and nothing else does
rules: [process-exit]
basis: internal
source: |
  process.on('exit', () => {
    console.log('first listener');
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('microtask'));
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('timer'), 0);
  });
  process.on('exit', () => console.log('second listener'));
expect:
  node: [first listener, second listener, microtask]
