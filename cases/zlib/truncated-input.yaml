title: Truncated input gives its data first, and an error once it is ended
rules: [zlib-streams, stream-destroy]
source: |
  const zlib = require('node:zlib');
  const gunzip = zlib.createGunzip();
  gunzip.on('data', (chunk) => {
    console.log(`data ${chunk}`);
    setImmediate(() => gunzip.end());
  });
  gunzip.on('error', (error) => console.log(error.code));
  for (const event of ['end', 'close']) gunzip.on(event, () => console.log(event));
  gunzip.write(zlib.gzipSync('text').subarray(0, -4));
expect:
  node@18+: [data text, Z_BUF_ERROR, close]
