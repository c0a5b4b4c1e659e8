title: A write made while connecting calls back after the connect event
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => socket.resume());
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1');
    for (const event of ['connect', 'finish']) client.on(event, () => console.log(event));
    client.write('x', () => console.log('written'));
    client.end();
    client.on('close', () => server.close());
  });
expect:
  node@18+: [connect, written, finish]
