title: With a readable listener, data is emitted only by calls of read
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.on('data', () => console.log('data'));
  source.once('readable', () => console.log('readable'));
  source.on('readable', () => {});
  source.push('a');
  setImmediate(() => {
    console.log('reading');
    source.read();
    console.log('read returned');
  });
expect:
  node@18+: [readable, reading, data, read returned]
