title: Bad input gives a decompressing stream error and close, and no end
rules: [zlib-streams, stream-destroy]
source: |
  const zlib = require('node:zlib');
  const gunzip = zlib.createGunzip().resume();
  for (const event of ['end', 'close']) gunzip.on(event, () => console.log(event));
  gunzip.on('error', (error) => console.log(error.code));
  gunzip.write('not gzip');
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [microtask, Z_DATA_ERROR, close]
