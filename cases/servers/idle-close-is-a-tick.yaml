title: A server with no connections emits close from a tick
rules: [server-events]
basis: internal
source: |
  const net = require('node:net');
  const server = net.createServer();
  server.on('close', () => console.log('close'));
  server.listen(0, '127.0.0.1', () => {
    server.close(() => console.log('callback'));
    console.log('listening', server.listening);
    process.nextTick(() => console.log('tick'));
  });
expect:
  node@18+: [listening false, close, callback, tick]
