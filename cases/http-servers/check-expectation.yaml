title: An unknown expectation gives checkExpectation in place of request
rules: [http-server]
source: |
  const http = require('node:http');
  const server = http.createServer();
  for (const event of ['connection', 'request', 'checkExpectation']) {
    server.on(event, () => console.log(event));
  }
  server.on('checkExpectation', (request, response) => {
    response.end();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    http.get({ host: '127.0.0.1', port: server.address().port, headers: { expect: 'tea' }, agent: false }, (reply) => reply.resume());
  });
expect:
  node@18+: [connection, checkExpectation]
