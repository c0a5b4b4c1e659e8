title: A server emits close before the socket that it was waiting for does
rules: [server-events, close-callbacks]
basis: internal
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    socket.on('close', () => console.log('socket close'));
    server.close(() => console.log('server close'));
    socket.destroy();
    setImmediate(() => console.log('immediate'));
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [server close, immediate, socket close]
