title: The importScripts function runs its scripts in order, with no microtasks between them
rules: [web-workers, microtask-checkpoint]
files:
  worker.js: |
    importScripts('a.js', 'b.js');
    postMessage('returned');
  a.js: |
    queueMicrotask(() => postMessage('microtask'));
    postMessage('a');
  b.js: |
    postMessage('b');
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js');
  worker.onmessage = ({ data }) => {
    console.log(data);
    if (data === 'microtask') stop();
  };
expect:
  browser: [a, b, returned, microtask]
