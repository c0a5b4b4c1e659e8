title: A reset from the peer gives error and close, and no end
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    socket.once('data', () => socket.resetAndDestroy());
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1');
    client.resume().write('x');
    client.on('end', () => console.log('end'));
    client.on('error', (error) => console.log(error.code));
    client.on('close', (hadError) => console.log('close', hadError));
  });
expect:
  node@18+: [ECONNRESET, close true]
