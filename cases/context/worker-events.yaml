title: The events of a worker come in the context that created it
rules: [handle-context]
files:
  worker.cjs: |
    const { parentPort } = require('node:worker_threads');
    parentPort.postMessage(0);
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const { Worker } = require('node:worker_threads');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const worker = storage.run('A', () => new Worker('./worker.cjs'));
  for (const event of ['message', 'exit']) worker.on(event, () => report(event));
expect:
  node@18+: [message in A, exit in A]
