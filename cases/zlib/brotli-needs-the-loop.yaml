title: Brotli also works on the thread pool, in both directions
rules: [zlib-streams, thread-pool]
source: |
  const zlib = require('node:zlib');
  zlib.brotliCompress('text', (error, packed) => {
    zlib.brotliDecompress(packed, (error, text) => console.log(`unpacked ${text}`));
    queueMicrotask(() => console.log('second microtask'));
  });
  queueMicrotask(() => console.log('first microtask'));
expect:
  node@18+: [first microtask, second microtask, unpacked text]
