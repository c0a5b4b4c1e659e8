title: After an error from the transform method, neither later chunks nor flush are run
rules: [duplex-streams, stream-destroy]
source: |
  const { Transform } = require('node:stream');
  const stream = new Transform({
    transform(chunk, encoding, done) {
      console.log(`transform ${chunk}`);
      setImmediate(done, new Error('boom'));
    },
    flush: () => console.log('flush'),
  });
  for (const event of ['error', 'end', 'close']) stream.on(event, () => console.log(event));
  stream.resume();
  stream.write('a');
  stream.end('b');
expect:
  node@18+: [transform a, error, close]
