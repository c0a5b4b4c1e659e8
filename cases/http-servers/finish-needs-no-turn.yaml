title: A small response emits prefinish inside end, and finishes and closes before any immediate
rules: [http-server]
basis: internal
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    setImmediate(() => console.log('immediate'));
    for (const event of ['prefinish', 'finish', 'close']) response.on(event, () => console.log(event));
    response.end('x');
    console.log('end returned');
    server.close();
  });
  server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (reply) => reply.resume()));
expect:
  node@18+: [prefinish, end returned, finish, close, immediate]
