title: Ports are served in the order of their creation, not of posting
rules: [port-delivery]
source: |
  const { MessageChannel } = require('worker_threads');
  const older = new MessageChannel();
  const newer = new MessageChannel();
  newer.port1.once('message', () => console.log('newer port'));
  older.port1.once('message', () => console.log('older port'));
  newer.port2.postMessage(0);
  older.port2.postMessage(0);
expect:
  node@18+: [older port, newer port]
web_standard: [newer port, older port]
