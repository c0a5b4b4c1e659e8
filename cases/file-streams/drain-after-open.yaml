title: A write stream that is filled before it opens emits drain after ready
rules: [file-streams]
source: |
  const fs = require('node:fs');
  const file = fs.createWriteStream('out.txt', { highWaterMark: 1 });
  console.log(file.write('ab'));
  for (const event of ['ready', 'drain', 'finish']) file.on(event, () => console.log(event));
  file.on('drain', () => file.end());
expect:
  node@18+: [false, ready, drain, finish]
