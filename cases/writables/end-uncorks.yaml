title: Ending a corked stream flushes what it holds
rules: [writable-streams]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({
    write(chunk, encoding, done) {
      console.log(`write ${chunk}`);
      done();
    },
  });
  sink.on('finish', () => console.log('finish'));
  sink.cork();
  sink.write('a');
  setImmediate(() => {
    console.log('ending');
    sink.end();
  });
expect:
  node@18+: [ending, write a, finish]
