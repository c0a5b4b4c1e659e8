title: The process emits worker from a tick, before the worker is online
rules: [worker-threads]
basis: internal
source: |
  const { Worker } = require('node:worker_threads');
  process.on('worker', () => console.log('worker'));
  const worker = new Worker('', { eval: true });
  worker.on('online', () => console.log('online'));
  console.log('constructed');
  process.nextTick(() => console.log('tick'));
expect:
  node@18+: [constructed, worker, tick, online]
