title: Every message of a worker comes before its exit, even after process.exit
rules: [worker-threads]
files:
  worker.cjs: |
    const { parentPort } = require('node:worker_threads');
    parentPort.postMessage('first');
    parentPort.postMessage('second');
    process.exit(3);
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('./worker.cjs');
  worker.on('message', (text) => console.log(text));
  worker.on('exit', (code) => console.log(`exit ${code}`));
expect:
  node@18+: [first, second, exit 3]
