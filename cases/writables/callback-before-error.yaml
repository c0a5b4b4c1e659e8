title: A failed write calls back before the error event
rules: [writable-streams, stream-destroy]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => done(new Error('boom')) });
  for (const event of ['error', 'close']) sink.on(event, () => console.log(event));
  sink.write('a', (error) => console.log(`callback ${error.message}`));
  console.log('write returned');
expect:
  node@18+: [write returned, callback boom, error, close]
