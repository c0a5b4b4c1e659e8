title: A worker whose script is missing fires error from a task
rules: [web-workers]
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('missing.js');
  worker.onerror = () => {
    console.log('error');
    stop();
  };
  queueMicrotask(() => console.log('microtask'));
expect:
  browser: [microtask, error]
