title: A module worker runs its imports and its body before any message
rules: [web-workers, module-evaluation]
files:
  worker.js: |
    import './dependency.js';
    onmessage = ({ data }) => postMessage(data);
    postMessage('body');
  dependency.js: |
    postMessage('dependency');
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js', { type: 'module' });
  worker.postMessage('message');
  worker.onmessage = ({ data }) => {
    console.log(data);
    if (data === 'message') stop();
  };
expect:
  browser: [dependency, body, message]
