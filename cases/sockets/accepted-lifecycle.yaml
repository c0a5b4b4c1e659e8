title: An accepted socket ends its own side after its peer has, and then closes
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    for (const event of ['connect', 'data', 'end', 'finish', 'close']) {
      socket.on(event, () => console.log(event));
    }
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').end('x'));
expect:
  node@18+: [data, end, finish, close]
