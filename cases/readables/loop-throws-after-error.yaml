title: A for await loop throws after the stream's error and close events
rules: [readable-streams, stream-destroy]
basis: internal
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  for (const event of ['error', 'close']) source.on(event, () => console.log(event));
  (async () => {
    try {
      for await (const chunk of source) console.log(`chunk ${chunk}`);
    } catch (error) {
      console.log(`caught ${error.message}`);
    }
  })();
  setImmediate(() => source.destroy(new Error('boom')));
expect:
  node@18+: [error, close, caught boom]
