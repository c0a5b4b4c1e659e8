title: A worker's output waits for its parent's loop
rules: [worker-threads]
files:
  worker.cjs: |
    const { workerData } = require('node:worker_threads');
    console.log('worker');
    Atomics.store(workerData, 0, 1);
    Atomics.notify(workerData, 0);
source: |
  const { Worker } = require('node:worker_threads');
  const flag = new Int32Array(new SharedArrayBuffer(4));
  new Worker('./worker.cjs', { workerData: flag });
  Atomics.wait(flag, 0, 0);
  console.log('parent');
expect:
  node@18+: [parent, worker]
