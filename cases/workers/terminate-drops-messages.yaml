title: Terminating a worker discards the messages that it has already posted
rules: [web-workers]
files:
  worker.js: |
    postMessage('first');
    postMessage('second');
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  const worker = new Worker('worker.js');
  worker.onmessage = ({ data }) => {
    console.log(data);
    worker.terminate();
    clearTimeout(keepAlive);
    setTimeout(() => console.log('timer'), 20);
  };
expect:
  browser: [first, timer]
