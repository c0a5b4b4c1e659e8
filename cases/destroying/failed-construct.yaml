title: An error from the construct method gives error and close, and no write
rules: [stream-destroy]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ construct: (done) => done(new Error('boom')), write: () => console.log('write') });
  for (const event of ['error', 'close']) sink.on(event, () => console.log(event));
  sink.write('a');
  console.log('script');
expect:
  node@18+: [script, error, close]
