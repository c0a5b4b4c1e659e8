title: The destroySoon method lets the socket finish before it closes
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    for (const event of ['finish', 'close']) socket.on(event, () => console.log(event));
    socket.write('x', () => console.log('written'));
    socket.destroySoon();
    console.log('destroyed', socket.destroyed);
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [destroyed false, written, finish, close]
