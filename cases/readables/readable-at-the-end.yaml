title: The end of the data gives a readable event before the end event
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.on('readable', () => console.log(`readable ${source.read()}`));
  source.on('end', () => console.log('end'));
  setImmediate(() => source.push(null));
expect:
  node@18+: [readable null, end]
