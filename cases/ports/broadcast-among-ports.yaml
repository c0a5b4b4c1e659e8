title: A broadcast channel is served among the ports by age, and never hears itself
rules: [port-delivery]
source: |
  const { MessageChannel } = require('worker_threads');
  const before = new MessageChannel();
  const receiver = new BroadcastChannel('news');
  const after = new MessageChannel();
  const sender = new BroadcastChannel('news');
  before.port1.once('message', () => console.log('older port'));
  after.port1.once('message', () => console.log('newer port'));
  receiver.onmessage = () => console.log('broadcast');
  sender.onmessage = () => console.log('echo');
  sender.postMessage(0);
  after.port2.postMessage(0);
  before.port2.postMessage(0);
  setImmediate(() => {
    console.log('immediate');
    receiver.close();
    sender.close();
  });
expect:
  node@18+: [older port, broadcast, newer port, immediate]
web_standard: [broadcast, newer port, older port, immediate]
