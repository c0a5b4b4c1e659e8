title: A missing file gives error and close, and no open
rules: [file-streams, stream-destroy]
source: |
  const fs = require('node:fs');
  const file = fs.createReadStream('missing.txt');
  for (const event of ['open', 'end', 'close']) file.on(event, () => console.log(event));
  file.on('error', (error) => console.log(error.code));
  console.log('script');
expect:
  node@18+: [script, ENOENT, close]
