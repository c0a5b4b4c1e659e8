title: An unshifted chunk comes ahead of the buffer, and holds back the end
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ objectMode: true, read() {} });
  source.push('a');
  source.push('b');
  source.push(null);
  source.unshift(source.read());
  source.on('data', (chunk) => console.log(chunk));
  source.on('end', () => console.log('end'));
expect:
  node@18+: [a, b, end]
