title: A pass-through stream finishes unread, and closes only once it has also ended
rules: [duplex-streams, stream-destroy]
source: |
  const { PassThrough } = require('node:stream');
  const stream = new PassThrough();
  for (const event of ['finish', 'end', 'close']) stream.on(event, () => console.log(event));
  stream.end('a');
  setImmediate(() => {
    console.log('resuming');
    stream.resume();
  });
expect:
  node@18+: [finish, resuming, end, close]
