title: A write stream emits open and ready before it writes, and finish before close
rules: [file-streams]
source: |
  const fs = require('node:fs');
  const file = fs.createWriteStream('out.txt');
  for (const event of ['open', 'ready', 'finish', 'close']) file.on(event, () => console.log(event));
  file.write('a', () => console.log('written'));
  file.end();
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [microtask, open, ready, written, finish, close]
