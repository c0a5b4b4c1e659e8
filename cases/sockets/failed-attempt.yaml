title: A refused attempt emits connectionAttemptFailed before the error
rules: [socket-events]
source: |
  const net = require('node:net');
  // An open connection keeps the port from being given to anyone else.
  const server = net.createServer((socket) => {
    const port = socket.localPort;
    server.close();
    setImmediate(() => {
      const client = net.connect(port, '127.0.0.1');
      for (const event of ['connectionAttemptFailed', 'error']) client.on(event, () => console.log(event));
      client.on('close', () => socket.end());
    });
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@20+: [connectionAttemptFailed, error]
  node@20.0-20.11: [error]
