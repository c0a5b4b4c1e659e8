title: Writes wait until the construct method has called back
rules: [writable-streams]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({
    construct(done) {
      setImmediate(() => {
        console.log('constructed');
        done();
      });
    },
    write(chunk, encoding, done) {
      console.log('write');
      done();
    },
  });
  sink.on('finish', () => console.log('finish'));
  sink.end('a');
  console.log('script');
expect:
  node@18+: [script, constructed, write, finish]
