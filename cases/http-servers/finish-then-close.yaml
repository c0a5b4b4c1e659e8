title: A response emits finish after the call of end has returned, and then close
rules: [http-server]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    for (const event of ['finish', 'close']) response.on(event, () => console.log(event));
    response.write('x', () => console.log('write callback'));
    response.end();
    console.log('end returned');
    server.close();
  });
  server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (reply) => reply.resume()));
expect:
  node@18+: [end returned, write callback, finish, close]
