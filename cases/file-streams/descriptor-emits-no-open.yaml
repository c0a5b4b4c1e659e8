title: A stream on a descriptor emits no open
rules: [file-streams]
files:
  a.txt: |
    a
source: |
  const fs = require('node:fs');
  const file = fs.createReadStream(null, { fd: fs.openSync('a.txt') });
  for (const event of ['open', 'data', 'end', 'close']) file.on(event, () => console.log(event));
expect:
  node@18+: [data, end, close]
