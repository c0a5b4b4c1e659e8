title: The close method of a write stream lets it finish, and calls back once it has closed
rules: [file-streams]
source: |
  const fs = require('node:fs');
  const file = fs.createWriteStream('out.txt');
  for (const event of ['finish', 'close']) file.on(event, () => console.log(event));
  file.write('a', () => console.log('written'));
  file.close(() => console.log('callback'));
expect:
  node@18+: [written, finish, close, callback]
