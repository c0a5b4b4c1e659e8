title: A worker whose file is missing fails by an event, not in its constructor
rules: [worker-threads]
source: |
  const { Worker } = require('node:worker_threads');
  const worker = new Worker('./no-such-file.cjs');
  for (const event of ['error', 'exit']) worker.on(event, () => console.log(event));
  console.log('constructed');
expect:
  node@18+: [constructed, error, exit]
