title: Without autoClose, a read stream closes only when it is destroyed
rules: [file-streams]
source: |
  const fs = require('node:fs');
  const file = fs.createReadStream(__filename, { autoClose: false }).resume();
  for (const event of ['end', 'close']) file.on(event, () => console.log(event));
  file.on('end', () => setImmediate(() => {
    console.log('destroying');
    file.destroy();
  }));
expect:
  node@18+: [end, destroying, close]
