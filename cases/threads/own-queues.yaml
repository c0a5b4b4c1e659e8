title: A worker's main script is followed by ticks, microtasks and then immediates
rules: [worker-threads, entry-point]
basis: internal
files:
  worker.cjs: |
    const { parentPort } = require('node:worker_threads');
    setImmediate(() => parentPort.postMessage('immediate'));
    queueMicrotask(() => parentPort.postMessage('microtask'));
    process.nextTick(() => parentPort.postMessage('tick'));
    parentPort.postMessage('script');
source: |
  const { Worker } = require('node:worker_threads');
  new Worker('./worker.cjs').on('message', (text) => console.log(text));
expect:
  node@18+: [script, tick, microtask, immediate]
