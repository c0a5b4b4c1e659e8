title: A client emits connect, ready, data, end and close, in that order
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => socket.end('x'));
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1');
    for (const event of ['connect', 'ready', 'data', 'end', 'close']) {
      client.on(event, () => console.log(event));
    }
    client.on('close', () => server.close());
  });
expect:
  node@18+: [connect, ready, data, end, close]
