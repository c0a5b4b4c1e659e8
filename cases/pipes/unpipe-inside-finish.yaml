title: A pipe is undone inside the destination's finish event, ahead of its listeners
rules: [stream-pipes]
basis: internal
source: |
  const { Readable, Writable } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => done() });
  Readable.from(['a']).pipe(sink);
  for (const event of ['unpipe', 'finish', 'close']) sink.on(event, () => console.log(event));
expect:
  node@18+: [unpipe, finish, close]
