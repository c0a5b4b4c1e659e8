title: A listening port keeps the loop alive for an unreferenced timer
rules: [port-delivery, timer-handles]
basis: documented
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.once('message', () => console.log('message'));
  setTimeout(() => {
    console.log('unref timer');
    port2.postMessage(0);
  }, 5).unref();
expect:
  node@18+: [unref timer, message]
