title: An unhandled rejection ends a worker before its next immediate
rules: [worker-threads, unhandled-rejections]
files:
  worker.cjs: |
    const { parentPort } = require('node:worker_threads');
    setImmediate(() => parentPort.postMessage(0));
    Promise.reject(new Error('boom'));
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('./worker.cjs');
  for (const event of ['message', 'error', 'exit']) worker.on(event, () => console.log(event));
expect:
  node@18+: [error, exit]
