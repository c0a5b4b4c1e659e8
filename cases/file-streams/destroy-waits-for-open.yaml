title: A file stream that is destroyed at once still opens its file, and then closes
rules: [file-streams, stream-destroy]
basis: internal
source: |
  const fs = require('node:fs');
  const file = fs.createReadStream(__filename);
  for (const event of ['open', 'ready', 'data', 'close']) file.on(event, () => console.log(event));
  file.destroy();
expect:
  node@18+: [open, ready, close]
