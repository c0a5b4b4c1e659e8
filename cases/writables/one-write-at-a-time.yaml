title: A second chunk waits until the first write is done
rules: [writable-streams]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({
    write(chunk, encoding, done) {
      console.log(`start ${chunk}`);
      setImmediate(() => {
        console.log(`done ${chunk}`);
        done();
      });
    },
  });
  sink.write('a');
  sink.write('b');
  console.log('script');
expect:
  node@18+: [start a, script, done a, start b, done b]
