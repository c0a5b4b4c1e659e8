title: Destroying a stream with a write in progress gives close, and no finish
rules: [stream-destroy, writable-streams]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => setImmediate(done) });
  for (const event of ['finish', 'close']) sink.on(event, () => console.log(event));
  sink.end('a');
  sink.destroy();
expect:
  node@18+: [close]
