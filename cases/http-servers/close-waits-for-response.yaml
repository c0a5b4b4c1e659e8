title: Closing a server lets the request in progress be answered first
rules: [http-server, server-events]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    server.close(() => console.log('server close'));
    response.on('finish', () => console.log('finish'));
    setImmediate(() => response.end());
  });
  server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (reply) => reply.resume()));
expect:
  node@18+: [finish, server close]
