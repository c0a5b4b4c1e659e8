title: A socket that is destroyed while connecting emits close and never connect
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer();
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1');
    for (const event of ['connect', 'error', 'close']) client.on(event, () => console.log(event));
    client.on('close', () => server.close());
    client.destroy();
    console.log('destroy returned');
  });
expect:
  node@18+: [destroy returned, close]
