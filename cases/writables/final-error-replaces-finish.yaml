title: An error from the final method gives error and close, and no finish
rules: [writable-streams, stream-destroy]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => done(), final: (done) => setImmediate(done, new Error('boom')) });
  for (const event of ['finish', 'error', 'close']) sink.on(event, () => console.log(event));
  sink.end((error) => console.log(`end callback ${error.message}`));
expect:
  node@18+: [end callback boom, error, close]
