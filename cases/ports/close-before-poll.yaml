title: A port closed before the poll phase delivers nothing
rules: [port-delivery, close-callbacks]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.on('message', () => console.log('message'));
  port1.on('close', () => console.log('close'));
  port2.postMessage(0);
  port1.close();
expect:
  node@18+: [close]
web_standard: [message, close]
