title: A transform stream whose output is full takes no more input until it is read
rules: [duplex-streams]
source: |
  const { Transform } = require('node:stream');
  const stream = new Transform({
    objectMode: true,
    highWaterMark: 1,
    transform(item, encoding, done) {
      console.log(`transform ${item}`);
      done(null, item);
    },
  });
  stream.write('a');
  stream.write('b');
  setImmediate(() => {
    console.log('resuming');
    stream.resume();
  });
expect:
  node@18+: [transform a, resuming, transform b]
