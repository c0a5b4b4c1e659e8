title: The listening event comes after the call of listen has returned
rules: [server-events]
source: |
  const net = require('node:net');
  const server = net.createServer();
  server.on('listening', () => console.log('listening'));
  server.listen(0, '127.0.0.1', () => server.close());
  console.log('listen returned');
expect:
  node@18+: [listen returned, listening]
