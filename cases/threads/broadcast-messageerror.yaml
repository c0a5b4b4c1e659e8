title: A broadcast that cannot be read gives messageerror, in its place among the others
notes: The worker has the stack to write so deep a value, and the main thread lacks the stack to read it.
rules: [worker-threads]
basis: internal
files:
  worker.cjs: |
    const target = new BroadcastChannel('news');
    let deep = [];
    for (let depth = 0; depth < 50000; depth++) deep = [deep];
    try {
      target.postMessage('first');
      target.postMessage(deep);
    } catch {
      console.error('loopcheck: lacks the `stackSizeMb` of a worker, with which this case makes an unreadable message');
    }
    target.postMessage('last');
    target.close();
source: |
  const { Worker } = require('node:worker_threads');
  const channel = new BroadcastChannel('news');
  channel.onmessageerror = () => console.log('messageerror');
  channel.onmessage = ({ data }) => {
    console.log(typeof data === 'string' ? data : 'deep message');
    if (data === 'last') channel.close();
  };
  new Worker('./worker.cjs', { resourceLimits: { stackSizeMb: 64 } });
expect:
  node@18+: [first, messageerror, last]
