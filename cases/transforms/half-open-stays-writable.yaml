title: A duplex stream stays writable after its readable side has ended
rules: [duplex-streams]
source: |
  const { Duplex } = require('node:stream');
  const duplex = new Duplex({ read() {}, write: (chunk, encoding, done) => done() });
  for (const event of ['end', 'finish', 'close']) duplex.on(event, () => console.log(event));
  duplex.resume().push(null);
  setImmediate(() => {
    console.log('writable', duplex.writable);
    duplex.end();
  });
expect:
  node@18+: [end, writable true, finish, close]
