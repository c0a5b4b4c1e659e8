title: A stream that has been ended emits no drain
rules: [writable-streams]
basis: internal
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => setImmediate(done) });
  for (const event of ['drain', 'finish']) sink.on(event, () => console.log(event));
  console.log(sink.write('a'));
  sink.end();
expect:
  node@18+: [false, finish]
