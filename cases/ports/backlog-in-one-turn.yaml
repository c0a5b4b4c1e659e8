title: A backlog of more than 1,000 messages is delivered in one turn
rules: [port-delivery]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  let seen = 0;
  port1.on('message', () => seen++);
  for (let n = 0; n < 1200; n++) port2.postMessage(n);
  setImmediate(() => {
    console.log('immediate after ' + seen);
    port1.close();
  });
expect:
  node@18+: [immediate after 1200]
