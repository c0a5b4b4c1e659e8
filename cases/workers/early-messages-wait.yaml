title: Messages posted before a worker has loaded wait for its script and its microtasks
rules: [web-workers]
files:
  worker.js: |
    queueMicrotask(() => {
      onmessage = ({ data }) => postMessage(`got ${data}`);
      postMessage('microtask');
    });
    postMessage('script');
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js');
  worker.postMessage('a');
  worker.postMessage('b');
  worker.onmessage = ({ data }) => {
    console.log(data);
    if (data === 'got b') stop();
  };
expect:
  browser: [script, microtask, got a, got b]
