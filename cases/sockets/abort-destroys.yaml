title: Aborting the signal of a socket gives error and then close
rules: [socket-events]
source: |
  const net = require('node:net');
  const controller = new AbortController();
  const server = net.createServer((socket) => socket.resume().write('x'));
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect({ host: '127.0.0.1', port: server.address().port, signal: controller.signal });
    client.on('data', () => {
      controller.abort();
      console.log('destroyed', client.destroyed);
      server.close();
    });
    client.on('error', (error) => console.log(error.name));
    client.on('close', () => console.log('close'));
  });
expect:
  node@18+: [destroyed true, AbortError, close]
