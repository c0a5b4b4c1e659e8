title: Leaving a for await loop destroys the stream before the next statement
rules: [readable-streams, stream-destroy]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ objectMode: true, read() {} });
  source.push('a');
  (async () => {
    for await (const item of source) {
      console.log(item, source.destroyed);
      break;
    }
    console.log('after the loop', source.destroyed);
  })();
expect:
  node@18+: [a false, after the loop true]
