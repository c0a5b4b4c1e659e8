title: A port whose twin was in a worker gets its last message, and then closes
rules: [worker-threads]
files:
  worker.cjs: |
    const { workerData } = require('node:worker_threads');
    workerData.postMessage(0);
source: |
  const { Worker } = require('node:worker_threads');
  const { port1, port2 } = new MessageChannel();
  new Worker('./worker.cjs', { workerData: port2, transferList: [port2] });
  for (const event of ['message', 'close']) port1.on(event, () => console.log(event));
expect:
  node@18+: [message, close]
