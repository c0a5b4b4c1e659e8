title: A worker's message that cannot be read gives messageerror, in its place among the others
notes: The worker has the stack to write so deep a value, and the main thread lacks the stack to read it.
rules: [worker-threads]
basis: internal
files:
  worker.cjs: |
    const target = require('node:worker_threads').parentPort;
    // If it ended by itself, the message after an unreadable one could be lost.
    target.on('message', () => {});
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
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('./worker.cjs', { resourceLimits: { stackSizeMb: 64 } });
  worker.on('message', (message) => {
    console.log(typeof message === 'string' ? message : 'deep message');
    if (message === 'last') worker.terminate();
  });
  for (const event of ['messageerror', 'error', 'exit']) worker.on(event, () => console.log(event));
expect:
  node@18+: [first, messageerror, last, exit]
