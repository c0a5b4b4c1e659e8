title: The finished function waits for close on a stream that will emit it
rules: [stream-pipes]
basis: internal
source: |
  const { Writable, finished } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => done() });
  finished(sink, () => console.log('finished'));
  for (const event of ['finish', 'close']) sink.on(event, () => console.log(event));
  sink.end();
expect:
  node@18+: [finish, finished, close]
