title: A blocked parent can take a worker's message with receiveMessageOnPort
rules: [worker-threads, port-delivery]
files:
  worker.cjs: |
    const { workerData } = require('node:worker_threads');
    workerData.port.postMessage('reply');
    Atomics.store(workerData.flag, 0, 1);
    Atomics.notify(workerData.flag, 0);
source: |
  const { Worker, receiveMessageOnPort } = require('node:worker_threads');
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const { port1, port2 } = new MessageChannel();
  new Worker('./worker.cjs', { workerData: { flag, port: port2 }, transferList: [port2] });
  process.nextTick(() => console.log('tick'));
  Atomics.wait(flag, 0, 0);
  console.log(receiveMessageOnPort(port1).message);
expect:
  node@18+: [reply, tick]
