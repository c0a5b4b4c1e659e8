title: A terminated worker does not run its own exit listeners
rules: [worker-threads]
basis: internal
files:
  worker.cjs: |
    const { parentPort, workerData } = require('node:worker_threads');
    process.on('exit', () => Atomics.add(workerData, 0, 1));
    parentPort.on('message', () => {});
    parentPort.postMessage(0);
source: |
  const { Worker } = require('node:worker_threads');
  const marks = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker('./worker.cjs', { workerData: marks });
  worker.on('message', () => worker.terminate());
  worker.on('exit', (code) => console.log(`exit ${code} with ${marks[0]} marks`));
expect:
  node@18+: [exit 1 with 0 marks]
