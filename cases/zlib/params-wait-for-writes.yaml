title: A change of parameters calls back after the writes before it
rules: [zlib-streams]
source: |
  const zlib = require('node:zlib');
  const deflate = zlib.createDeflate().resume();
  deflate.write('a', () => console.log('written'));
  deflate.params(1, zlib.constants.Z_DEFAULT_STRATEGY, () => {
    console.log('changed');
    deflate.end();
  });
  deflate.on('end', () => console.log('end'));
expect:
  node@18+: [written, changed, end]
