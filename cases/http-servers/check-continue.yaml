title: A checkContinue listener is called in place of request, before the body is sent
rules: [http-server]
source: |
  const http = require('node:http');
  const server = http.createServer(() => console.log('request'));
  server.on('checkContinue', (request, response) => {
    console.log('checkContinue');
    request.on('data', () => console.log('data'));
    request.on('end', () => response.end());
    response.writeContinue();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const headers = { expect: '100-continue' };
    const client = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST', headers, agent: false });
    client.on('continue', () => console.log('continue'));
    client.on('continue', () => client.end('x')).on('response', (reply) => reply.resume());
  });
expect:
  node@18+: [checkContinue, continue, data]
