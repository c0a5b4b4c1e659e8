title: From a timer, the loop goes on to poll, check, close and timers again
rules: [loop-phases, port-delivery, close-callbacks]
source: |
  const { MessageChannel } = require('worker_threads');
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  const { port1, port2 } = new MessageChannel();
  const spare = new MessageChannel().port1;
  setTimeout(() => {
    setTimeout(() => console.log('timers'), 1);
    spare.on('close', () => console.log('close'));
    spare.close();
    setImmediate(() => console.log('check'));
    port1.once('message', () => console.log('poll'));
    port2.postMessage(0);
    spin(5);
  }, 1);
expect:
  node@18+: [poll, check, close, timers]
