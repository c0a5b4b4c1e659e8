title: Bytes that are not HTTP give clientError, with the socket still open
rules: [http-server]
source: |
  const http = require('node:http');
  const net = require('node:net');
  const server = http.createServer();
  for (const event of ['connection', 'request']) server.on(event, () => console.log(event));
  server.once('clientError', (error, socket) => {
    console.log('clientError', socket.destroyed);
    socket.on('close', () => console.log('close'));
    socket.destroy();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume().write('?'));
expect:
  node@18+: [connection, clientError false, close]
