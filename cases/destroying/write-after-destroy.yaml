title: A write to a destroyed stream calls back with an error, and emits none
rules: [stream-destroy, writable-streams]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => done() });
  sink.on('error', () => console.log('error'));
  sink.destroy();
  sink.write('a', (error) => console.log(error.code));
  console.log('write returned');
expect:
  node@18+: [write returned, ERR_STREAM_DESTROYED]
