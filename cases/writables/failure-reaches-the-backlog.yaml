title: A failed write fails the queued writes and the end, in order, before the error event
rules: [writable-streams, stream-destroy]
basis: internal
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => setImmediate(done, new Error('boom')) });
  sink.on('error', () => console.log('error'));
  sink.write('a', (error) => console.log(`a ${error.message}`));
  sink.write('b', (error) => console.log(`b ${error.message}`));
  sink.end((error) => console.log(`end ${error.message}`));
expect:
  node@18+: [a boom, b boom, end boom, error]
