title: In an ES module microtasks run before ticks
rules: [entry-point, tick-drain]
notes: >-
  Discussed in https://github.com/denoland/deno/issues/34052
module: true
source: |
  process.nextTick(() => console.log('tick'));
  queueMicrotask(() => console.log('microtask'));
  Promise.resolve().then(() => console.log('then'));
  console.log('body');
expect:
  node: [body, microtask, then, tick]
