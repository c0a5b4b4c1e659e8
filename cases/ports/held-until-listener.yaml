title: A port holds its messages until it has a listener
rules: [port-delivery]
basis: documented
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port2.postMessage('held');
  setImmediate(() => {
    console.log('listening');
    setImmediate(() => console.log('next turn'));
    port1.onmessage = (event) => {
      console.log(event.data);
      port1.close();
    };
  });
expect:
  node@18+: [listening, held, next turn]
