title: Destroying a stream from Readable.from finishes its generator before close
rules: [readable-streams, stream-destroy]
basis: internal
source: |
  const { Readable } = require('node:stream');
  async function* items() {
    try {
      yield 'a';
      yield 'b';
    } finally {
      await new Promise(setImmediate);
      console.log('generator cleaned up');
    }
  }
  const source = Readable.from(items());
  source.once('data', () => source.destroy());
  source.on('close', () => console.log('close'));
expect:
  node@18+: [generator cleaned up, close]
