title: A worker that closes itself finishes its task, and runs no timer
rules: [web-workers]
files:
  worker.js: |
    setTimeout(() => postMessage('timer'));
    close();
    postMessage('after close');
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js');
  worker.onmessage = ({ data }) => {
    console.log(data);
    if (data === 'after close') setTimeout(stop, 20);
  };
expect:
  browser: [after close]
