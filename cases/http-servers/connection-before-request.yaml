title: A server emits connection, then request, and close last
rules: [http-server]
source: |
  const http = require('node:http');
  const server = http.createServer();
  for (const event of ['listening', 'connection', 'request', 'close']) {
    server.on(event, () => console.log(event));
  }
  server.on('request', (request, response) => {
    response.end();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (reply) => reply.resume()));
expect:
  node@18+: [listening, connection, request, close]
