title: An idle socket emits timeout and stays open
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    socket.setTimeout(1, () => {
      console.log('timeout', socket.destroyed);
      socket.end();
    });
    for (const event of ['finish', 'close']) socket.on(event, () => console.log(event));
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [timeout false, finish, close]
