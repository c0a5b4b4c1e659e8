title: Closing an idle zlib stream calls back within the ticks
rules: [zlib-streams, stream-ticks]
source: |
  const zlib = require('node:zlib');
  const gzip = zlib.createGzip();
  for (const event of ['end', 'close']) gzip.on(event, () => console.log(event));
  gzip.close(() => console.log('callback'));
  console.log('close returned');
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [close returned, close, callback, microtask]
