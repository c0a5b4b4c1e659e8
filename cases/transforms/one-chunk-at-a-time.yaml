title: The transform method is never called in parallel
rules: [duplex-streams]
source: |
  const { Transform } = require('node:stream');
  const slow = new Transform({
    transform(chunk, encoding, done) {
      console.log(`transform ${chunk}`);
      setImmediate(() => {
        console.log(`done ${chunk}`);
        done();
      });
    },
  });
  slow.write('a');
  slow.write('b');
expect:
  node@18+: [transform a, done a, transform b, done b]
