title: Ready follows connect with no tick between them
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => socket.end());
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1').resume();
    client.on('connect', () => {
      console.log('connect');
      process.nextTick(() => console.log('tick'));
    });
    client.on('ready', () => console.log('ready'));
    client.on('close', () => server.close());
  });
expect:
  node@18+: [connect, ready, tick]
