title: An error in the destination unpipes it before the error listeners run
rules: [stream-pipes, stream-destroy]
basis: internal
source: |
  const { PassThrough, Writable } = require('node:stream');
  const source = new PassThrough();
  const sink = new Writable({ write: (chunk, encoding, done) => done(new Error('boom')) });
  for (const event of ['unpipe', 'error', 'close']) sink.on(event, () => console.log(event));
  source.pipe(sink);
  source.write('a');
  setImmediate(() => console.log('source destroyed', source.destroyed));
expect:
  node@18+: [unpipe, error, close, source destroyed false]
