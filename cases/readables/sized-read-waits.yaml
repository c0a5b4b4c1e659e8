title: A read of more bytes than are buffered gives null until enough have come
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.on('readable', () => console.log(`got ${source.read(2)}`));
  setImmediate(() => {
    source.push('a');
    setImmediate(() => source.push('b'));
  });
expect:
  node@18+: [got null, got ab]
