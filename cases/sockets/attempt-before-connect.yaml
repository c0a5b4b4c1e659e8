title: The connectionAttempt event comes after the call, and before connect
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => socket.end());
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1').resume();
    for (const event of ['connectionAttempt', 'connect']) client.on(event, () => console.log(event));
    client.on('close', () => server.close());
    console.log('call returned');
  });
expect:
  node@20+: [call returned, connectionAttempt, connect]
  node@20.0-20.11: [call returned, connect]
