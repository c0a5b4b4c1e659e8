title: A tick queued by a tick goes behind waiting ticks, and ahead of all microtasks
rules: [tick-drain]
source: |
  Promise.resolve().then(() => console.log('microtask'));
  process.nextTick(() => {
    console.log('tick A');
    process.nextTick(() => console.log('child of A'));
  });
  process.nextTick((first, second) => console.log(first, second), 'tick', 'B');
expect:
  node: [tick A, tick B, child of A, microtask]
