title: A for await loop over a stream ends after its end and close events
rules: [readable-streams]
basis: internal
source: |
  const { Readable } = require('node:stream');
  const source = Readable.from(['a']);
  for (const event of ['end', 'close']) source.on(event, () => console.log(event));
  (async () => {
    for await (const item of source) console.log(item);
    console.log('loop ended');
  })();
expect:
  node@18+:
    before:
      - [a, loop ended]
      - [end, close]
      - [close, loop ended]
