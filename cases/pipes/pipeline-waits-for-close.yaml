title: The callback of a pipeline that succeeds waits for the destination to close
rules: [stream-pipes, stream-destroy]
basis: internal
source: |
  const { Readable, Writable, pipeline } = require('node:stream');
  const sink = new Writable({
    write: (chunk, encoding, done) => done(),
    destroy: (error, done) => setImmediate(done, error),
  });
  for (const event of ['finish', 'close']) sink.on(event, () => console.log(event));
  pipeline(Readable.from(['a']), sink, () => console.log('callback'));
expect:
  node@18+: [finish, close, callback]
