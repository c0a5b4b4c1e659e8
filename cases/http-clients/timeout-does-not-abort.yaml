title: A request that times out still gets its response
rules: [http-client]
source: |
  const http = require('node:http');
  let reply;
  const server = http.createServer((incoming, response) => {
    reply = response;
    request.setTimeout(1);
    server.close();
  });
  let request;
  server.listen(0, '127.0.0.1', () => {
    request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => response.resume());
    request.once('timeout', () => {
      console.log('timeout');
      reply.end();
    });
    for (const event of ['error', 'response', 'close']) request.on(event, () => console.log(event));
  });
expect:
  node@18+: [timeout, response, close]
