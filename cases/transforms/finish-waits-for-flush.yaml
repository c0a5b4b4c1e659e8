title: The finish event of a transform stream waits for its flush method
rules: [duplex-streams]
basis: internal
source: |
  const { Transform } = require('node:stream');
  const stream = new Transform({
    flush(done) {
      setImmediate(() => {
        console.log('flushed');
        done();
      });
    },
  });
  stream.on('finish', () => console.log('finish'));
  stream.end();
expect:
  node@18+: [flushed, finish]
