title: The process ends without waiting for an unreferenced worker
rules: [worker-threads, process-exit]
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('setInterval(() => {}, 1000)', { eval: true });
  worker.on('exit', () => console.log('worker exit'));
  worker.on('online', () => worker.unref());
  for (const event of ['beforeExit', 'exit']) process.on(event, () => console.log(event));
expect:
  node@18+: [beforeExit, exit]
