title: With an encoding, half a character gives no data event
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ encoding: 'utf8', read() {} });
  source.on('data', (text) => console.log(`data of ${Buffer.byteLength(text)} bytes`));
  const bytes = Buffer.from('é');
  source.push(bytes.subarray(0, 1));
  setImmediate(() => {
    console.log('second half');
    source.push(bytes.subarray(1));
  });
expect:
  node@18+: [second half, data of 2 bytes]
