title: Pausing inside a data listener holds back the chunks that are already buffered
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ objectMode: true, read() {} });
  source.push('a');
  source.push('b');
  source.on('data', (chunk) => console.log(`data ${chunk}`));
  source.once('data', () => {
    source.pause();
    setImmediate(() => {
      console.log('resuming');
      source.resume();
    });
  });
expect:
  node@18+: [data a, resuming, data b]
