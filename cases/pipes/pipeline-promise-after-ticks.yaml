title: The promise of a pipeline that needs no waiting settles before any immediate
rules: [stream-pipes, stream-ticks]
source: |
  const { Readable, Writable } = require('node:stream');
  const { pipeline } = require('node:stream/promises');
  const sink = new Writable({ write: (chunk, encoding, done) => done() });
  sink.on('close', () => console.log('close'));
  setImmediate(() => console.log('immediate'));
  pipeline(Readable.from(['a']), sink).then(() => console.log('resolved'));
expect:
  node@18+: [close, resolved, immediate]
