title: An exception in a worker is reported there first, and then on its Worker object
rules: [web-workers, error-reporting]
files:
  worker.js: |
    let errors = 0;
    addEventListener('error', () => errors++);
    onmessage = ({ data }) => {
      if (data === 0) throw new Error('boom');
      postMessage(`still running after ${errors} inner error`);
    };
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    worker.terminate();
    clearTimeout(keepAlive);
  }
  const worker = new Worker('worker.js');
  worker.postMessage(0);
  worker.onerror = (event) => {
    event.preventDefault();
    console.log('outer error');
    worker.postMessage(1);
  };
  worker.onmessage = ({ data }) => {
    console.log(data);
    stop();
  };
expect:
  browser: [outer error, still running after 1 inner error]
