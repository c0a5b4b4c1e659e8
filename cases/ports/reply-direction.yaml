title: A reply reaches a newer port in the same turn, and an older port in the next
rules: [port-delivery, immediates]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.once('message', () => {
    console.log('port1');
    port1.once('message', () => console.log('port1 again'));
    port1.postMessage(0);
  });
  port2.once('message', () => {
    console.log('port2');
    port2.postMessage(0);
  });
  port2.postMessage(0);
  setImmediate(() => console.log('immediate'));
expect:
  node@18+: [port1, port2, immediate, port1 again]
