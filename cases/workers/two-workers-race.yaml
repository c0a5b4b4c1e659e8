title: Two workers keep their own orders, and race each other
rules: [web-workers, task-sources]
files:
  worker.js: |
    postMessage(`${name} 1`);
    postMessage(`${name} 2`);
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  const workers = ['a', 'b'].map((name) => new Worker('worker.js', { name }));
  let waiting = 4;
  for (const worker of workers) {
    worker.onmessage = ({ data }) => {
      console.log(data);
      if (--waiting > 0) return;
      workers.forEach((each) => each.terminate());
      clearTimeout(keepAlive);
    };
  }
expect:
  browser:
    before:
      - [a 1, a 2]
      - [b 1, b 2]
