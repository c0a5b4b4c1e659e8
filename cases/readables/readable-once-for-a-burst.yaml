title: Pushes in one callback share one readable event, in a tick
rules: [readable-streams, stream-ticks]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.on('readable', () => console.log(`readable ${source.read()}`));
  setImmediate(() => {
    source.push('a');
    process.nextTick(() => console.log('tick'));
    source.push('b');
    console.log('pushed');
  });
expect:
  node@18+: [pushed, readable ab, tick]
  node@26: [pushed, readable a, tick]
