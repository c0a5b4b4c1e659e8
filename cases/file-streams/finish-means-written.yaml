title: The file holds all the data by the time of finish
rules: [file-streams]
source: |
  const fs = require('node:fs');
  const file = fs.createWriteStream('out.txt');
  file.write('a');
  file.end('b');
  console.log('pending', file.pending);
  file.on('finish', () => console.log(`finish ${fs.readFileSync('out.txt')}`));
expect:
  node@18+: [pending true, finish ab]
