title: A request to a closed port emits socket, error and close
rules: [http-client]
source: |
  const http = require('node:http');
  const net = require('node:net');
  // An open connection keeps the port from being given to anyone else.
  const server = net.createServer((socket) => {
    const port = socket.localPort;
    server.close();
    setImmediate(() => {
      const request = http.get({ host: '127.0.0.1', port, agent: false });
      for (const event of ['socket', 'response', 'close']) request.on(event, () => console.log(event));
      request.on('error', (error) => console.log(error.code));
      request.on('close', () => socket.end());
    });
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [socket, ECONNREFUSED, close]
