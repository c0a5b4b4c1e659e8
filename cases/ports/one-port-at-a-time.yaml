title: A port delivers its whole queue before its twin gets a turn
rules: [port-delivery]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.on('message', (text) => console.log(text));
  port2.on('message', (text) => console.log(text));
  for (const n of [1, 2]) {
    port2.postMessage('port1 gets ' + n);
    port1.postMessage('port2 gets ' + n);
  }
  setImmediate(() => port1.close());
expect:
  node@18+: [port1 gets 1, port1 gets 2, port2 gets 1, port2 gets 2]
web_standard: [port1 gets 1, port2 gets 1, port1 gets 2, port2 gets 2]
