title: Microtasks run between two listeners for a worker's message
rules: [web-workers, microtask-checkpoint]
files:
  worker.js: |
    postMessage(0);
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js');
  worker.addEventListener('message', () => {
    console.log('first listener');
    queueMicrotask(() => console.log('microtask'));
  });
  worker.addEventListener('message', () => {
    console.log('second listener');
    stop();
  });
expect:
  browser: [first listener, microtask, second listener]
