title: A server emits timeout for an idle connection, and leaves it open for the listener
rules: [http-server]
source: |
  const http = require('node:http');
  const net = require('node:net');
  const server = http.createServer();
  server.timeout = 1;
  server.on('connection', () => console.log('connection'));
  server.once('timeout', (socket) => {
    console.log('timeout', socket.destroyed);
    socket.destroy();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [connection, timeout false]
