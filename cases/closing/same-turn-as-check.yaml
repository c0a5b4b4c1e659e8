title: A port closed by an immediate reports it before the next batch of immediates
rules: [close-callbacks, immediates]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1 } = new MessageChannel();
  port1.on('close', () => console.log('close'));
  setImmediate(() => {
    setImmediate(() => console.log('next batch'));
    port1.close();
  });
  setImmediate(() => console.log('same batch'));
expect:
  node@18+: [same batch, close, next batch]
