title: Drain is emitted ahead of the callback of the write that emptied the buffer
rules: [writable-streams]
basis: internal
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => setImmediate(done) });
  sink.on('drain', () => console.log('drain'));
  sink.write('a', () => console.log('callback'));
expect:
  node@18+: [drain, callback]
