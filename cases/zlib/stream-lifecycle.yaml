title: A compressing stream gives data before end, and closes after both end and finish
rules: [zlib-streams, duplex-streams]
source: |
  const zlib = require('node:zlib');
  const gzip = zlib.createGzip();
  gzip.once('data', () => console.log('data'));
  for (const event of ['finish', 'end', 'close']) gzip.on(event, () => console.log(event));
  gzip.end('text');
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+:
    before:
      - [microtask, data]
      - [data, end]
      - [end, close]
      - [microtask, finish]
      - [finish, close]
