title: Ending a finished stream calls back with an error from a tick, and emits nothing
rules: [writable-streams, stream-ticks]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => done() });
  sink.on('error', () => console.log('error'));
  sink.end();
  sink.on('close', () => {
    sink.end((error) => console.log(error.code));
    console.log('end returned');
    process.nextTick(() => console.log('tick'));
  });
expect:
  node@18+: [end returned, ERR_STREAM_ALREADY_FINISHED, tick]
