title: Output is held back until a flush, and comes before its callback
rules: [zlib-streams]
source: |
  const zlib = require('node:zlib');
  const deflate = zlib.createDeflateRaw();
  deflate.on('data', () => console.log('data'));
  deflate.write('a', () => {
    console.log('written');
    deflate.flush(() => console.log('flushed'));
  });
expect:
  node@18+: [written, data, flushed]
