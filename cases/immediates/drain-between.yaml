title: Ticks and microtasks run between two immediates
rules: [immediates, tick-drain]
source: |
  setImmediate(() => {
    console.log('A');
    Promise.resolve().then(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
  });
  setImmediate(() => console.log('B'));
expect:
  node: [A, tick, microtask, B]
  node@10: [A, B, tick, microtask]
