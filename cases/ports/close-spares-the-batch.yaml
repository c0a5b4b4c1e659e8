title: Closing a port in its listener does not stop the messages already queued
rules: [port-delivery, close-callbacks]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.on('message', (n) => {
    console.log('message ' + n);
    port1.close();
  });
  port1.on('close', () => console.log('close'));
  port2.postMessage(1);
  port2.postMessage(2);
expect:
  node@18+: [message 1, message 2, close]
