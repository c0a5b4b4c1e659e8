title: Data that flows before a listener is added is lost
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.push('a');
  source.resume();
  setImmediate(() => {
    source.on('data', (chunk) => console.log(`data ${chunk}`));
    source.push('b');
  });
expect:
  node@18+: [data b]
