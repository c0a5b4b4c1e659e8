title: A compression calls back from the thread pool, after ticks and microtasks
rules: [zlib-streams, thread-pool]
source: |
  const zlib = require('node:zlib');
  zlib.gzip('text', () => console.log('callback'));
  queueMicrotask(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
expect:
  node@18+: [tick, microtask, callback]
