title: A pipeline between files calls back after the copy has been closed
rules: [file-streams, stream-pipes]
basis: internal
files:
  a.txt: |
    a
source: |
  const fs = require('node:fs');
  const { pipeline } = require('node:stream');
  const copy = fs.createWriteStream('out.txt');
  for (const event of ['finish', 'close']) copy.on(event, () => console.log(event));
  pipeline(fs.createReadStream('a.txt'), copy, () => console.log(`copied ${fs.readFileSync('out.txt', 'utf8').trim()}`));
expect:
  node@18+: [finish, close, copied a]
