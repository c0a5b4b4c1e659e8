title: A refused connection gives error and then close, and no end
rules: [socket-events]
source: |
  const net = require('node:net');
  // An open connection keeps the port from being given to anyone else.
  const server = net.createServer((socket) => {
    const port = socket.localPort;
    server.close();
    setImmediate(() => {
      const client = net.connect(port, '127.0.0.1');
      for (const event of ['connect', 'end']) client.on(event, () => console.log(event));
      client.on('error', (error) => console.log(error.code));
      client.on('close', (hadError) => console.log('close', hadError));
      client.on('close', () => socket.end());
    });
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [ECONNREFUSED, close true]
