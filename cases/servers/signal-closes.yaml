title: Aborting the signal of listen closes the server
rules: [server-events]
source: |
  const net = require('node:net');
  const controller = new AbortController();
  const server = net.createServer();
  server.on('close', () => console.log('close'));
  server.listen({ port: 0, host: '127.0.0.1', signal: controller.signal }, () => {
    controller.abort();
    console.log('listening', server.listening);
  });
expect:
  node@18+: [listening false, close]
