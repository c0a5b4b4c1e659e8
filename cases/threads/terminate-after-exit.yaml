title: Terminating a worker that has exited fulfils at once, with no second exit
rules: [worker-threads]
basis: internal
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('', { eval: true });
  worker.on('exit', () => console.log('exit'));
  worker.once('exit', () => setImmediate(() => {
    worker.terminate().then(() => console.log('fulfilled'));
    setImmediate(() => console.log('immediate'));
  }));
expect:
  node@18+: [exit, fulfilled, immediate]
