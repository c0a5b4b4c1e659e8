title: A drain separates two messages, but not two listeners of one message
rules: [port-delivery, tick-drain]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.on('message', (n) => {
    console.log('first listener ' + n);
    Promise.resolve().then(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
  });
  port1.on('message', (n) => console.log('second listener ' + n));
  port2.postMessage(1);
  port2.postMessage(2);
  setImmediate(() => port1.close());
expect:
  node@18+:
    - first listener 1
    - second listener 1
    - tick
    - microtask
    - first listener 2
    - second listener 2
    - tick
    - microtask
