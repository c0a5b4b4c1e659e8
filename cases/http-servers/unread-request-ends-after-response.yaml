title: A request that nobody reads ends only after its response has finished
rules: [http-server]
basis: internal
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    for (const event of ['end', 'close']) request.on(event, () => console.log(`request ${event}`));
    response.on('finish', () => console.log('response finish'));
    setImmediate(() => response.end());
    server.close();
  });
  server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (reply) => reply.resume()));
expect:
  node@18+: [response finish, request end, request close]
