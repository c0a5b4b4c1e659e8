title: The callback of end runs just before the finish event
rules: [writable-streams]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => done() });
  for (const event of ['finish', 'close']) sink.on(event, () => console.log(event));
  sink.write('a', () => console.log('write callback'));
  sink.end(() => console.log('end callback'));
  console.log('end returned');
expect:
  node@18+: [end returned, write callback, end callback, finish, close]
