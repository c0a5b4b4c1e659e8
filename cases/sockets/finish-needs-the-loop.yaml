title: Ending a socket emits finish from the loop, after ticks and microtasks
rules: [socket-events, pending-callbacks]
basis: internal
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    socket.on('finish', () => console.log('finish'));
    socket.end();
    queueMicrotask(() => console.log('microtask'));
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [microtask, finish]
