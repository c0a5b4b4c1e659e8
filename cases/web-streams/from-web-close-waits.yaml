title: A Node stream made from a web stream closes once that has been cancelled
rules: [web-stream-reads, stream-destroy]
basis: internal
source: |
  const { Readable } = require('node:stream');
  const source = Readable.fromWeb(new ReadableStream({
    async cancel() {
      await new Promise(setImmediate);
      console.log('cancelled');
    },
  }));
  source.on('close', () => console.log('close'));
  source.destroy();
expect:
  node@18+: [cancelled, close]
