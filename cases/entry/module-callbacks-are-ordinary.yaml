title: In a callback of an ES module ticks come first again
rules: [entry-point, tick-drain]
module: true
source: |
  setImmediate(() => {
    Promise.resolve().then(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
  });
expect:
  node: [tick, microtask]
