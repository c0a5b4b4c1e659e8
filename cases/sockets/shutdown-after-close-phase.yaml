title: A socket that is ended by an immediate finishes after that turn's close events
rules: [pending-callbacks, close-callbacks]
source: |
  const net = require('node:net');
  let client;
  const server = net.createServer((socket) => {
    setImmediate(() => {
      socket.end(() => console.log('finish'));
      client.on('close', () => console.log('close')).destroy();
      setImmediate(() => console.log('next immediate'));
    });
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    client = net.connect(server.address().port, '127.0.0.1');
  });
expect:
  node@18+: [close, finish, next immediate]
