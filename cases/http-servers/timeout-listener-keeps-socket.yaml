title: With a timeout listener, an idle response stays open and can still finish
rules: [http-server]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    response.setTimeout(1);
    response.once('timeout', () => {
      console.log('timeout', request.socket.destroyed);
      response.end();
    });
    response.on('finish', () => console.log('finish'));
    server.close();
  });
  server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (reply) => reply.resume()));
expect:
  node@18+: [timeout false, finish]
