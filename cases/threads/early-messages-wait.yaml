title: Messages posted before a worker listens are kept, in order
rules: [worker-threads]
files:
  worker.cjs: |
    const { parentPort } = require('node:worker_threads');
    setImmediate(() => parentPort.on('message', (text) => {
      parentPort.postMessage(text);
      if (text === 'second') parentPort.close();
    }));
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('./worker.cjs');
  worker.postMessage('first');
  worker.postMessage('second');
  worker.on('message', (text) => console.log(text));
expect:
  node@18+: [first, second]
