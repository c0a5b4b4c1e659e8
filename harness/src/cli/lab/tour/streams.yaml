title: A stream's events come in ticks of its own
notes: >-
  Adding a `data` listener does not start the flow at once: the stream queues a tick for that, and further ticks
  for `end` and `close`. Node empties the queue of ticks before it runs any promise callback.
source: |
  const { Readable } = require('node:stream');

  Promise.resolve().then(() => console.log('promise'));

  const stream = new Readable({ read() {} });
  stream.on('data', (chunk) => console.log(`data ${chunk}`));
  stream.on('end', () => console.log('end'));
  stream.on('close', () => console.log('close'));
  stream.push('a');
  stream.push(null);

  process.nextTick(() => console.log('tick'));
  console.log('script ends');
expect:
  node: [script ends, data a, tick, end, close, promise]
