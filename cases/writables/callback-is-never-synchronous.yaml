title: A write that is done at once still calls back from a tick
rules: [writable-streams, stream-ticks]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({
    write(chunk, encoding, done) {
      console.log('write');
      done();
    },
  });
  sink.write('a', () => console.log('callback'));
  process.nextTick(() => console.log('tick'));
  console.log('write returned');
expect:
  node@18+: [write, write returned, callback, tick]
