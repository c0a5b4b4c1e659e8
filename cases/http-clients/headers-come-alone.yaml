title: The response event comes with the headers, before the body has been sent
rules: [http-client]
source: |
  const http = require('node:http');
  let reply;
  const server = http.createServer((request, response) => {
    reply = response;
    response.flushHeaders();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
      console.log('response', response.complete);
      response.on('data', () => console.log('data'));
      response.on('end', () => console.log('end', response.complete));
      reply.end('x');
    });
  });
expect:
  node@18+: [response false, data, end true]
