title: Terminating a worker emits exit later, and then fulfils the promise
rules: [worker-threads]
files:
  worker.cjs: |
    const { parentPort } = require('node:worker_threads');
    parentPort.on('message', () => {});
    parentPort.postMessage(0);
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('./worker.cjs');
  worker.on('exit', () => console.log('exit'));
  worker.on('message', () => {
    worker.terminate().then(() => console.log('fulfilled'));
    console.log('terminate returned');
    process.nextTick(() => console.log('tick'));
  });
expect:
  node@18+: [terminate returned, tick, exit, fulfilled]
