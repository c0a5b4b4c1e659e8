title: Without allowHalfOpen, the writable side is ended a tick after the end event
rules: [duplex-streams, stream-ticks]
source: |
  const { Duplex } = require('node:stream');
  const duplex = new Duplex({ allowHalfOpen: false, read() {}, write: (chunk, encoding, done) => done() });
  duplex.on('end', () => {
    console.log('in the listener', duplex.writableEnded);
    queueMicrotask(() => console.log('in a microtask', duplex.writableEnded));
  });
  duplex.resume().push(null);
expect:
  node@18+: [in the listener false, in a microtask true]
