title: A push to a flowing stream with an empty buffer emits data inside the call
rules: [readable-streams]
basis: internal
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.on('data', (chunk) => console.log(`data ${chunk}`));
  setImmediate(() => {
    source.push('a');
    console.log('push returned');
  });
expect:
  node@18+: [data a, push returned]
