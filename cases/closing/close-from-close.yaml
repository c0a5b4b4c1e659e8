title: A port closed by a close listener waits for the next turn
rules: [close-callbacks]
source: |
  const { MessageChannel } = require('worker_threads');
  const first = new MessageChannel().port1;
  const second = new MessageChannel().port1;
  second.on('close', () => console.log('second closed'));
  first.on('close', () => {
    console.log('first closed');
    second.close();
    setImmediate(() => console.log('immediate'));
  });
  first.close();
expect:
  node@18+: [first closed, immediate, second closed]
