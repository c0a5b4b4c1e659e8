title: A port that is sent to a worker keeps the order of messages from before and after
rules: [web-workers, message-order]
files:
  worker.js: |
    onmessage = ({ ports }) => {
      ports[0].onmessage = ({ data }) => postMessage(data);
    };
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js');
  const { port1, port2 } = new MessageChannel();
  port1.postMessage('before');
  worker.postMessage(0, [port2]);
  port1.postMessage('after');
  worker.onmessage = ({ data }) => {
    console.log(data);
    if (data === 'after') stop();
  };
expect:
  browser: [before, after]
