title: A flush waits for earlier writes, and later writes wait for it
rules: [zlib-streams]
source: |
  const zlib = require('node:zlib');
  const deflate = zlib.createDeflate().resume();
  deflate.write('a', () => console.log('first write'));
  deflate.flush(() => console.log('flush'));
  deflate.write('b', () => console.log('second write'));
  deflate.end();
  console.log('script');
expect:
  node@18+: [script, first write, flush, second write]
