title: Close events come last closed first, with a drain after each
rules: [close-callbacks, tick-drain]
source: |
  const { MessageChannel } = require('worker_threads');
  for (const label of ['A', 'B', 'C']) {
    const { port1 } = new MessageChannel();
    port1.on('close', () => {
      console.log('close ' + label);
      process.nextTick(() => console.log('tick ' + label));
    });
    port1.close();
  }
expect:
  node@18+: [close C, tick C, close B, tick B, close A, tick A]
