title: Ticks and then microtasks run between two chunks of a file
rules: [file-streams, tick-drain]
basis: internal
files:
  a.txt: |
    a
source: |
  const fs = require('node:fs');
  const file = fs.createReadStream('a.txt', { highWaterMark: 1 });
  file.on('data', () => console.log('data'));
  file.once('data', () => {
    queueMicrotask(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
  });
expect:
  node@18+: [data, tick, microtask, data]
