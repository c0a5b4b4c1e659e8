title: An uncaught exception in a worker gives error and then exit
rules: [worker-threads]
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('throw new Error("boom")', { eval: true });
  worker.on('error', (error) => console.log(`error ${error.message}`));
  worker.on('exit', (code) => console.log(`exit ${code}`));
expect:
  node@18+: [error boom, exit 1]
