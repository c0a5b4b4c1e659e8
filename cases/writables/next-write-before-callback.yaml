title: The next buffered write starts before the callback of the last one
rules: [writable-streams]
basis: internal
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({
    write(chunk, encoding, done) {
      console.log(`start ${chunk}`);
      setImmediate(done);
    },
  });
  sink.write('a', () => console.log('callback a'));
  sink.write('b', () => console.log('callback b'));
expect:
  node@18+: [start a, start b, callback a, callback b]
