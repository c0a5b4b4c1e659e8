title: A read stream emits open, ready, data, end and close, all from the loop
rules: [file-streams]
files:
  a.txt: |
    a
source: |
  const fs = require('node:fs');
  const file = fs.createReadStream('a.txt');
  for (const event of ['open', 'ready', 'data', 'end', 'close']) file.on(event, () => console.log(event));
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [microtask, open, ready, data, end, close]
