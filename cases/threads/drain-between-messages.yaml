title: Ticks and microtasks run between two messages from a worker
rules: [worker-threads, tick-drain]
files:
  worker.cjs: |
    const { parentPort } = require('node:worker_threads');
    parentPort.postMessage('first');
    parentPort.postMessage('second');
    parentPort.once('message', () => {});
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('./worker.cjs');
  worker.on('message', (text) => {
    console.log(text);
    if (text !== 'first') return;
    queueMicrotask(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
    worker.postMessage('stop');
  });
expect:
  node@18+: [first, tick, microtask, second]
