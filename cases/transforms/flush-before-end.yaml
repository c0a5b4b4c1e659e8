title: What the flush method pushes comes after the last chunk and before end
rules: [duplex-streams]
source: |
  const { Transform } = require('node:stream');
  const stream = new Transform({
    transform: (chunk, encoding, done) => done(null, chunk),
    flush: (done) => setImmediate(done, null, 'trailer'),
  });
  stream.on('data', (chunk) => console.log(`data ${chunk}`));
  for (const event of ['end', 'close']) stream.on(event, () => console.log(event));
  stream.end('a');
expect:
  node@18+: [data a, data trailer, end, close]
