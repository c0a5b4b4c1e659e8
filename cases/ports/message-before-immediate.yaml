title: A message arrives after ticks and microtasks, and before the first immediate
rules: [port-delivery, loop-phases]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  setImmediate(() => console.log('immediate'));
  port1.once('message', () => console.log('message'));
  port2.postMessage(0);
  Promise.resolve().then(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
expect:
  node@18+: [tick, microtask, message, immediate]
