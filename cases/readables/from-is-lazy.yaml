title: Readable.from starts its generator only once the stream is read
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  function* items() {
    console.log('generator started');
    yield 'a';
  }
  const source = Readable.from(items());
  setImmediate(() => {
    console.log('listening');
    source.on('data', (item) => console.log(item));
  });
expect:
  node@18+: [listening, generator started, a]
