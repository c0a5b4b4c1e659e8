title: receiveMessageOnPort takes the oldest message at once, and the listener gets the rest
rules: [port-delivery]
basis: documented
source: |
  const { MessageChannel, receiveMessageOnPort } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.once('message', (text) => console.log('listener gets ' + text));
  port2.postMessage('first');
  port2.postMessage('second');
  console.log('taken ' + receiveMessageOnPort(port1).message);
expect:
  node@18+: [taken first, listener gets second]
