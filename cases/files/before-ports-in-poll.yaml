title: A message posted by a file callback arrives in the same poll phase
rules: [thread-pool, port-delivery]
notes: >-
  Poll visits the thread pool before any port. Node 20.3 to 20.11 may use io_uring instead.
source: |
  const { MessageChannel } = require('worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.once('message', () => console.log('message'));
  require('fs').stat(__filename, () => {
    setImmediate(() => console.log('immediate'));
    port2.postMessage(0);
    process.nextTick(() => console.log('tick'));
  });
expect:
  node@18+: [tick, message, immediate]
  node@20.3-20.11:
    any_of:
      - [tick, message, immediate]
      - [tick, immediate, message]
