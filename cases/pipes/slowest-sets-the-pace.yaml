title: With two destinations, the fast one waits for the slow one
rules: [stream-pipes]
basis: internal
source: |
  const { Readable, Writable } = require('node:stream');
  const sink = (name, finish) => new Writable({
    objectMode: true,
    highWaterMark: 1,
    write(chunk, encoding, done) {
      console.log(`${name} ${chunk}`);
      finish(done);
    },
  });
  const source = Readable.from(['a', 'b']);
  source.pipe(sink('fast', process.nextTick));
  source.pipe(sink('slow', (done) => setImmediate(() => {
    console.log('slow is done');
    done();
  })));
expect:
  node@18+: [fast a, slow a, slow is done, fast b, slow b, slow is done]
