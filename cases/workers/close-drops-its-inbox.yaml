title: A worker that closes itself does not handle the messages that are waiting
rules: [web-workers]
files:
  worker.js: |
    onmessage = ({ data }) => {
      postMessage(data);
      close();
    };
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js');
  worker.postMessage('first');
  worker.postMessage('second');
  worker.onmessage = ({ data }) => {
    console.log(data);
    setTimeout(stop, 20);
  };
expect:
  browser: [first]
