title: An idle transform stream transforms a chunk inside the call of write
rules: [duplex-streams]
basis: internal
source: |
  const { Transform } = require('node:stream');
  const upper = new Transform({
    transform(chunk, encoding, done) {
      console.log(`transform ${chunk}`);
      done(null, chunk);
    },
  });
  upper.on('data', (chunk) => console.log(`data ${chunk}`));
  upper.write('a', () => console.log('callback'));
  console.log('write returned');
expect:
  node@18+: [transform a, data a, write returned, callback]
