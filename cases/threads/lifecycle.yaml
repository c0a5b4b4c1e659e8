title: A worker emits online and its messages before exit
rules: [worker-threads]
files:
  worker.cjs: |
    const { parentPort } = require('node:worker_threads');
    parentPort.postMessage(0);
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('./worker.cjs');
  for (const event of ['online', 'message', 'exit']) worker.on(event, () => console.log(event));
  console.log('script');
expect:
  node@18+:
    before:
      - [script, online]
      - [online, exit]
      - [script, message]
      - [message, exit]
