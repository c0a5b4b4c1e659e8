title: An unreferenced port does not keep the process alive for a waiting message
rules: [port-delivery, process-exit]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.on('message', () => console.log('message'));
  port1.unref();
  port2.postMessage(0);
  process.on('exit', () => console.log('exit'));
expect:
  node@18+: [exit]
