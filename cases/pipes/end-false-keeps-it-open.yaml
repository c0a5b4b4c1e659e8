title: With end set to false, the destination outlives the source
rules: [stream-pipes]
source: |
  const { Readable, Writable } = require('node:stream');
  const source = Readable.from(['a']);
  const sink = new Writable({ write: (chunk, encoding, done) => done() });
  sink.on('finish', () => console.log('finish'));
  source.pipe(sink, { end: false });
  source.on('end', () => setImmediate(() => {
    console.log('ended', sink.writableEnded);
    sink.end();
  }));
expect:
  node@18+: [ended false, finish]
