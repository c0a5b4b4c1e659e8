title: A closed server emits close only once its connections have ended
rules: [server-events]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    server.close(() => console.log('server close'));
    setImmediate(() => {
      console.log('ending the connection');
      socket.end();
    });
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [ending the connection, server close]
