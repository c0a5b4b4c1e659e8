title: An error in the source of a pipe does not close the destination
rules: [stream-pipes, stream-destroy]
source: |
  const { PassThrough } = require('node:stream');
  const source = new PassThrough();
  const sink = new PassThrough();
  for (const event of ['error', 'close']) source.on(event, () => console.log(`source ${event}`));
  for (const event of ['error', 'finish', 'close']) sink.on(event, () => console.log(`sink ${event}`));
  source.pipe(sink);
  source.destroy(new Error('boom'));
  setImmediate(() => console.log('sink writable', sink.writable));
expect:
  node@18+: [source error, source close, sink writable true]
