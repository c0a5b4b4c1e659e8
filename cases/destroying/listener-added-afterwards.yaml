title: An error listener added just after destroy is still in time
rules: [stream-destroy]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable();
  sink.destroy(new Error('boom'));
  for (const event of ['error', 'close']) sink.on(event, () => console.log(event));
expect:
  node@18+: [error, close]
