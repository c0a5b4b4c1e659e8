title: The callback of a compression is followed by immediates before timers
rules: [zlib-streams, loop-phases]
source: |
  const zlib = require('node:zlib');
  zlib.deflate('text', () => {
    setTimeout(() => console.log('timer'));
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => console.log('tick'));
  });
expect:
  node@18+: [tick, immediate, timer]
