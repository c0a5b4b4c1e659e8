title: A read stream closes its file on the thread pool, so microtasks run between end and close
rules: [file-streams, thread-pool]
basis: internal
source: |
  const fs = require('node:fs');
  const file = fs.createReadStream(__filename).resume();
  file.on('end', () => {
    console.log('end');
    queueMicrotask(() => console.log('microtask'));
  });
  file.on('close', () => console.log('close'));
expect:
  node@18+: [end, microtask, close]
