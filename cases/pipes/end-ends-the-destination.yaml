title: The end of the source ends the destination of a pipe
rules: [stream-pipes]
source: |
  const { Readable, Writable } = require('node:stream');
  const source = Readable.from(['a']);
  const sink = new Writable({ write: (chunk, encoding, done) => done() });
  source.on('end', () => console.log('source end'));
  for (const event of ['finish', 'close']) sink.on(event, () => console.log(`sink ${event}`));
  source.pipe(sink);
expect:
  node@18+: [source end, sink finish, sink close]
