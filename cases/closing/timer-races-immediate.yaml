title: Inside a close listener a zero timer races an immediate
rules: [close-callbacks, loop-phases]
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1 } = new MessageChannel();
  port1.on('close', () => {
    setTimeout(() => console.log('timer'), 0);
    setImmediate(() => console.log('immediate'));
  });
  port1.close();
expect:
  node@18+:
    any_of:
      - [timer, immediate]
      - [immediate, timer]
