title: Drain comes once the whole buffer is written, not when it falls below the mark
rules: [writable-streams]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({
    highWaterMark: 2,
    write(chunk, encoding, done) {
      setImmediate(() => {
        console.log(`wrote ${chunk}`);
        done();
      });
    },
  });
  sink.on('drain', () => console.log('drain'));
  console.log(sink.write('a'), sink.write('b'), sink.write('c'));
expect:
  node@18+: [true false false, wrote a, wrote b, wrote c, drain]
