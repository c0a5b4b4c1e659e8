title: A worker emits its own beforeExit and exit before its parent hears of the exit
rules: [worker-threads, process-exit]
files:
  worker.cjs: |
    const { parentPort } = require('node:worker_threads');
    for (const event of ['beforeExit', 'exit']) {
      process.once(event, () => parentPort.postMessage(`inner ${event}`));
    }
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('./worker.cjs');
  worker.on('message', (text) => console.log(text));
  worker.on('exit', () => console.log('exit'));
expect:
  node@18+: [inner beforeExit, inner exit, exit]
