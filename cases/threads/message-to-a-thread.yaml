title: postMessageToThread settles only after the other thread's workerMessage listener has run
rules: [worker-threads]
files:
  worker.cjs: |
    const { parentPort, postMessageToThread } = require('node:worker_threads');
    parentPort.on('message', () => {});
    postMessageToThread(0, 'hello').then(() => {
      parentPort.postMessage('settled');
      parentPort.close();
    });
source: |
  const { Worker } = require('node:worker_threads');
  process.on('workerMessage', (text) => console.log(`workerMessage ${text}`));
  const worker = new Worker('./worker.cjs');
  worker.on('message', (text) => console.log(text));
  worker.on('exit', () => console.log('exit'));
expect:
  node@24+: [workerMessage hello, settled, exit]
  node@22.5-22.x: [workerMessage hello, settled, exit]
