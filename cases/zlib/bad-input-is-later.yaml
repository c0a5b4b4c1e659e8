title: Bad input reaches the callback only after a trip to the thread pool
rules: [zlib-streams, thread-pool]
source: |
  const zlib = require('node:zlib');
  zlib.gunzip('not gzip', (error) => console.log(error.code));
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [microtask, Z_DATA_ERROR]
