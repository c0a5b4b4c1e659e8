title: Destroying with an error emits error and close in one tick
rules: [stream-destroy, stream-ticks]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.on('error', () => {
    console.log('error');
    process.nextTick(() => console.log('tick from error'));
  });
  source.on('close', () => console.log('close'));
  source.destroy(new Error('boom'));
  console.log('destroyed', source.destroyed);
  process.nextTick(() => console.log('tick'));
expect:
  node@18+: [destroyed true, error, close, tick, tick from error]
