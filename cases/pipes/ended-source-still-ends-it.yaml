title: Piping a source that has already ended ends the destination in a tick
rules: [stream-pipes, stream-ticks]
source: |
  const { PassThrough, Readable } = require('node:stream');
  const source = Readable.from([]).resume();
  source.on('close', () => {
    const sink = source.pipe(new PassThrough());
    console.log('at once', sink.writableEnded);
    process.nextTick(() => console.log('in a tick', sink.writableEnded));
  });
expect:
  node@18+: [at once false, in a tick true]
