title: The pipe event comes inside the call, and the data afterwards
rules: [stream-pipes]
source: |
  const { Readable, Writable } = require('node:stream');
  const sink = new Writable({
    write(chunk, encoding, done) {
      console.log(`write ${chunk}`);
      done();
    },
  });
  sink.on('pipe', () => console.log('pipe'));
  Readable.from(['a']).pipe(sink);
  console.log('pipe returned');
expect:
  node@18+: [pipe, pipe returned, write a]
