title: The twin of a closed port gets its last message first, and closes a turn later
rules: [close-callbacks, port-delivery]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port2.on('message', () => console.log('last message'));
  port2.on('close', () => console.log('twin closed'));
  port1.on('close', () => {
    console.log('closed');
    setImmediate(() => console.log('next turn'));
  });
  port1.postMessage(0);
  port1.close();
expect:
  node@18+: [last message, closed, next turn, twin closed]
