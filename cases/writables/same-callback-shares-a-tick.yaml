title: Quick writes with one and the same callback are reported in one tick
rules: [writable-streams, stream-ticks]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => done() });
  const callback = () => console.log('callback');
  sink.write('a', callback);
  process.nextTick(() => console.log('tick'));
  sink.write('b', callback);
expect:
  node@18+: [callback, callback, tick]
