title: Readable.from emits the items of an array within the ticks
rules: [readable-streams, stream-ticks]
source: |
  const { Readable } = require('node:stream');
  const source = Readable.from(['a', 'b']);
  source.on('data', (item) => console.log(item));
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [a, b, microtask]
