title: A worker runs its own microtasks between its own timers
rules: [web-workers, microtask-checkpoint]
files:
  worker.js: |
    setTimeout(() => {
      queueMicrotask(() => postMessage('microtask'));
      postMessage('first timer');
    });
    setTimeout(() => postMessage('second timer'));
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js');
  worker.onmessage = ({ data }) => {
    console.log(data);
    if (data === 'second timer') stop();
  };
expect:
  browser: [first timer, microtask, second timer]
