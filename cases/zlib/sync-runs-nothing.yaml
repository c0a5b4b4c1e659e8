title: A synchronous compression lets nothing else run
rules: [zlib-streams]
source: |
  const zlib = require('node:zlib');
  process.nextTick(() => console.log('tick'));
  console.log(String(zlib.inflateSync(zlib.deflateSync('text'))));
expect:
  node@18+: [text, tick]
