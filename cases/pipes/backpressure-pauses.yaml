title: A full destination pauses the source, and drain lets the next chunk through
rules: [stream-pipes]
basis: internal
source: |
  const { Readable, Writable } = require('node:stream');
  const source = new Readable({ objectMode: true, read() {} });
  source.push('a');
  source.push('b');
  const sink = new Writable({
    objectMode: true,
    highWaterMark: 1,
    write(chunk, encoding, done) {
      console.log(`write ${chunk}`);
      if (chunk === 'a') setImmediate(done);
    },
  });
  source.on('pause', () => console.log('pause'));
  sink.on('drain', () => console.log('drain'));
  source.pipe(sink);
expect:
  node@18+: [write a, pause, drain, write b, pause]
