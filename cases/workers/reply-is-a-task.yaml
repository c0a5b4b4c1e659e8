title: A worker's messages come in order, each as a task with its own microtasks
rules: [web-workers]
files:
  worker.js: |
    postMessage('first');
    postMessage('second');
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js');
  worker.onmessage = ({ data }) => {
    console.log(data);
    queueMicrotask(() => console.log(`microtask of ${data}`));
    if (data === 'second') stop();
  };
  console.log('script');
expect:
  browser: [script, first, microtask of first, second, microtask of second]
