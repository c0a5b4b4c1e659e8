title: A file request made by a port's listener is not delivered in the same poll phase
rules: [thread-pool, port-delivery]
source: |
  const { MessageChannel } = require('worker_threads');
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  const { port1, port2 } = new MessageChannel();
  port1.once('message', () => {
    require('fs').stat(__filename, () => console.log('stat'));
    setImmediate(() => console.log('immediate'));
    spin(5);
  });
  port2.postMessage(0);
expect:
  node@18+: [immediate, stat]
