title: The finished function calls back from a tick if the stream is already closed
rules: [stream-pipes, stream-ticks]
source: |
  const { Writable, finished } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => done() }).end();
  setImmediate(() => {
    finished(sink, () => console.log('finished'));
    console.log('returned');
    process.nextTick(() => console.log('tick'));
  });
expect:
  node@18+: [returned, finished, tick]
