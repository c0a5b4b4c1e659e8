title: When the file cannot be opened, waiting writes call back before the error event
rules: [file-streams, stream-destroy]
source: |
  const fs = require('node:fs');
  const file = fs.createWriteStream('missing/out.txt');
  file.write('a', (error) => console.log(`callback ${error.code}`));
  for (const event of ['open', 'finish', 'error', 'close']) file.on(event, () => console.log(event));
expect:
  node@18+: [callback ENOENT, error, close]
