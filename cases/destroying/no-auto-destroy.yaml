title: Without autoDestroy, close waits for a call of destroy
rules: [stream-destroy]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ autoDestroy: false, write: (chunk, encoding, done) => done() });
  for (const event of ['finish', 'close']) sink.on(event, () => console.log(event));
  sink.end();
  setImmediate(() => {
    console.log('destroying');
    sink.destroy();
  });
expect:
  node@18+: [finish, destroying, close]
