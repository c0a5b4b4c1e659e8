title: A worker's unhandled rejection fires there, after its microtasks, and not on its Worker object
rules: [web-workers, rejection-events]
files:
  worker.js: |
    onunhandledrejection = (event) => {
      event.preventDefault();
      postMessage(event.type);
    };
    Promise.reject(new Error('boom'));
    queueMicrotask(() => postMessage('microtask'));
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js');
  worker.onerror = () => console.log('outer error');
  worker.onmessage = ({ data }) => {
    console.log(data);
    if (data === 'unhandledrejection') stop();
  };
expect:
  browser: [microtask, unhandledrejection]
