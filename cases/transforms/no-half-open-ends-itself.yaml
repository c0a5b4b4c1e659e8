title: Without allowHalfOpen, the end of the readable side ends the writable side
rules: [duplex-streams]
source: |
  const { Duplex } = require('node:stream');
  const duplex = new Duplex({ allowHalfOpen: false, read() {}, write: (chunk, encoding, done) => done() });
  for (const event of ['end', 'finish', 'close']) duplex.on(event, () => console.log(event));
  duplex.resume().push(null);
  setImmediate(() => console.log('immediate'));
expect:
  node@18+: [end, finish, close, immediate]
