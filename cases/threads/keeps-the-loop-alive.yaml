title: A running worker holds back beforeExit
rules: [worker-threads, process-exit]
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('setImmediate(() => {})', { eval: true });
  worker.on('exit', () => console.log('exit'));
  process.on('beforeExit', () => console.log('beforeExit'));
expect:
  node@18+: [exit, beforeExit]
