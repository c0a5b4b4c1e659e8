title: A worker runs while its parent is blocked, and its message waits for the parent's loop
rules: [worker-threads]
files:
  worker.cjs: |
    const { parentPort, workerData } = require('node:worker_threads');
    parentPort.postMessage(0);
    Atomics.store(workerData, 0, 1);
    Atomics.notify(workerData, 0);
source: |
  const { Worker } = require('node:worker_threads');
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker('./worker.cjs', { workerData: flag });
  worker.on('message', () => console.log('message'));
  Atomics.wait(flag, 0, 0);
  console.log('woken');
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [woken, microtask, message]
