title: A message races a zero timer in the main module
rules: [port-delivery, loop-phases]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.once('message', () => console.log('message'));
  port2.postMessage(0);
  setTimeout(() => console.log('timer'), 0);
expect:
  node@18+:
    any_of:
      - [message, timer]
      - [timer, message]
