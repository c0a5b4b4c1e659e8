title: After a port's listener throws, its other messages wait a turn
rules: [uncaught-exceptions, port-delivery]
source: |
  const { MessageChannel } = require('worker_threads');
  process.on('uncaughtException', () => console.log('uncaught'));
  const { port1, port2 } = new MessageChannel();
  port1.on('message', (n) => {
    console.log('message ' + n);
    if (n === 1) throw new Error();
    port1.close();
  });
  port2.postMessage(1);
  port2.postMessage(2);
  setImmediate(() => console.log('immediate'));
expect:
  node@18+: [message 1, uncaught, immediate, message 2]
