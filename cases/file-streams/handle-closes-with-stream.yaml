title: A stream on a file handle closes the handle between its own end and close
rules: [file-streams]
basis: internal
source: |
  const fs = require('node:fs');
  fs.promises.open(__filename).then((handle) => {
    const file = handle.createReadStream().resume();
    for (const event of ['end', 'close']) file.on(event, () => console.log(event));
    handle.on('close', () => console.log('handle close'));
  });
expect:
  node@18+: [end, handle close, close]
