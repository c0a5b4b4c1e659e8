title: A write after the peer has ended the connection calls back with EPIPE, and then emits it
rules: [socket-events]
basis: internal
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => socket.end());
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1').resume();
    client.on('error', (error) => console.log(`error ${error.code}`));
    client.on('end', () => queueMicrotask(() => {
      client.write('x', (error) => console.log(`callback ${error.code}`));
    }));
    client.on('close', () => server.close());
  });
expect:
  node@18+: [callback EPIPE, error EPIPE]
