title: A port's message that cannot be read gives messageerror, in its place among the others
notes: The worker has the stack to write so deep a value, and the main thread lacks the stack to read it.
rules: [worker-threads]
basis: internal
files:
  worker.cjs: |
    const target = require('node:worker_threads').workerData;
    let deep = [];
    for (let depth = 0; depth < 50000; depth++) deep = [deep];
    try {
      target.postMessage('first');
      target.postMessage(deep);
    } catch {
      console.error('loopcheck: lacks the `stackSizeMb` of a worker, with which this case makes an unreadable message');
    }
    target.postMessage('last');
source: |
  const { MessageChannel, Worker } = require('node:worker_threads');
  const { port1, port2 } = new MessageChannel();
  port1.on('messageerror', () => console.log('messageerror'));
  port1.on('message', (message) => {
    console.log(typeof message === 'string' ? message : 'deep message');
    if (message === 'last') port1.close();
  });
  new Worker('./worker.cjs', { workerData: port2, transferList: [port2], resourceLimits: { stackSizeMb: 64 } });
expect:
  node@18+: [first, messageerror, last]
