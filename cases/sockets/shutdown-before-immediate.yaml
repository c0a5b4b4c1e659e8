title: A socket that is ended during a poll finishes before that turn's immediates
rules: [pending-callbacks, loop-phases]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    setImmediate(() => console.log('immediate'));
    socket.end(() => console.log('finish'));
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [finish, immediate]
