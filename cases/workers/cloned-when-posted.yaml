title: A message to a worker is copied, and its buffers are moved, inside the call
rules: [web-workers]
files:
  worker.js: |
    onmessage = ({ data }) => postMessage(`${data.text} with ${data.buffer.byteLength} bytes`);
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js');
  const message = { text: 'old', buffer: new ArrayBuffer(8) };
  worker.postMessage(message, [message.buffer]);
  message.text = 'new';
  console.log(`${message.buffer.byteLength} bytes left`);
  worker.onmessage = ({ data }) => {
    console.log(data);
    stop();
  };
expect:
  browser: [0 bytes left, old with 8 bytes]
