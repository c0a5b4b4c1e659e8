title: Unpiping emits unpipe inside the call, and stops the flow
rules: [stream-pipes]
source: |
  const { PassThrough, Writable } = require('node:stream');
  const source = new PassThrough();
  const sink = new Writable({ write: () => console.log('write') });
  sink.on('unpipe', () => console.log('unpipe'));
  source.pipe(sink);
  setImmediate(() => {
    source.unpipe(sink);
    console.log('paused', source.isPaused());
    source.write('a');
  });
expect:
  node@18+: [unpipe, paused true]
