title: A connection that closes before the response gives error and then close
rules: [http-client]
source: |
  const http = require('node:http');
  const server = http.createServer((request) => {
    request.socket.destroy();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false });
    for (const event of ['socket', 'response', 'close']) request.on(event, () => console.log(event));
    request.on('error', (error) => console.log(error.code));
  });
expect:
  node@18+: [socket, ECONNRESET, close]
