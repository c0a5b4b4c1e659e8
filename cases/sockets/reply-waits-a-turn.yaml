title: What a socket is sent during a poll is read in the next turn
rules: [socket-polling, loop-phases]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    socket.once('data', () => {
      socket.end('reply');
      setImmediate(() => console.log('immediate'));
    });
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    net.connect(server.address().port, '127.0.0.1').on('data', () => console.log('reply')).write('x');
  });
expect:
  node@18+: [immediate, reply]
