title: Ending an idle stream emits prefinish at once, finish in a tick, and close in another
rules: [writable-streams, stream-ticks]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ write: (chunk, encoding, done) => done() });
  for (const event of ['prefinish', 'finish', 'close']) sink.on(event, () => console.log(event));
  sink.end();
  console.log('end returned');
  process.nextTick(() => console.log('tick'));
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [prefinish, end returned, finish, tick, close, microtask]
