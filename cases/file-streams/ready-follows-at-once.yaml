title: A file stream's ready follows its open with no tick between them
rules: [file-streams]
source: |
  const fs = require('node:fs');
  const file = fs.createReadStream(__filename);
  file.on('open', () => {
    console.log('open');
    process.nextTick(() => console.log('tick'));
  });
  file.on('ready', () => {
    console.log('ready');
    file.destroy();
  });
expect:
  node@18+: [open, ready, tick]
