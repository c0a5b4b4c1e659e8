title: End and close each take a tick of their own, ahead of microtasks
rules: [readable-streams, stream-ticks]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.push('a');
  source.push(null);
  for (const event of ['data', 'end', 'close']) {
    source.on(event, () => {
      console.log(event);
      process.nextTick(() => console.log(`tick from ${event}`));
    });
  }
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [data, end, tick from data, tick from end, close, tick from close, microtask]
