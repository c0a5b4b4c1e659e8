title: An immediate set by an immediate waits until the loop has polled again
rules: [immediates, port-delivery]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.once('message', () => console.log('message'));
  setImmediate(() => {
    setImmediate(() => console.log('nested'));
    port2.postMessage(0);
  });
  setImmediate(() => console.log('same batch'));
expect:
  node@18+: [same batch, message, nested]
